// The configuration screen: a slider for each of the eleven settings.
import type { Point } from '../../engines/gfpoken/grid';
import { FIELDS } from '../../engines/gfpoken/preferences';
import { BLACK, BROWN, DARK_GREY, GREY, ink, LIGHT_BLUE, WHITE } from './colours';
import { SMALL } from './glyphs';
import type { Painter } from './painter';

export interface Form {
  readonly numbers: number[];
  field: number;
  /** Whether a digit adds to the number, as it does after another digit. */
  isTyping: boolean;
}

const FIRST_WEIGHT = 4;
const SLIDER_COLUMN = 20;
/** A cell for every second percentage, from 0 to 100. */
const SLIDER_CELLS = 51;
const STEPS: Readonly<Record<string, number>> = { left: -1, right: 1, pagedown: -10, pageup: 10, home: -100, end: 100 };

const rowOf = (field: number): number => 3 + field + (field < FIRST_WEIGHT ? 0 : 3);

function setNumber(form: Form, value: number): void {
  const { min, max } = FIELDS[form.field];
  form.numbers[form.field] = Math.max(min, Math.min(max, value));
}

export function pressInForm(form: Form, key: string, character: string): void {
  const value = form.numbers[form.field];
  const isDigit = /^\d$/.test(character);
  if (isDigit) setNumber(form, (form.isTyping ? 10 * value : 0) + Number(character));
  else if (key === 'backspace') setNumber(form, Math.floor(value / 10));
  else if (Object.hasOwn(STEPS, key)) setNumber(form, value + STEPS[key]);
  else if (key === 'down' || key === 'tab') form.field = (form.field + 1) % FIELDS.length;
  else if (key === 'up') form.field = (form.field + FIELDS.length - 1) % FIELDS.length;
  // A leading 0 does not start a number: it may have been raised to the minimum, which the next digit must not extend.
  form.isTyping = isDigit && (character !== '0' || form.isTyping);
}

export function pointInForm(form: Form, { x, y }: Point): void {
  const field = FIELDS.findIndex((_, at) => rowOf(at) === y);
  if (field < 0) return;
  form.field = field;
  form.isTyping = false;
  const { min, max } = FIELDS[field];
  if (x >= SLIDER_COLUMN) setNumber(form, min + Math.round(((x - SLIDER_COLUMN) * (max - min)) / (SLIDER_CELLS - 1)));
}

export function drawForm(painter: Painter, form: Form): void {
  painter.begin(SMALL);
  painter.text(1, 0, 'Configuration', ink(WHITE));
  painter.text(1, rowOf(0) - 1, 'The board', ink(WHITE));
  painter.text(1, rowOf(FIRST_WEIGHT) - 1, 'How common each category is', ink(WHITE));
  for (const [field, { name, min, max }] of FIELDS.entries()) {
    const y = rowOf(field);
    const value = form.numbers[field];
    const knob = Math.round(((value - min) * (SLIDER_CELLS - 1)) / (max - min));
    painter.text(
      3,
      y,
      ` ${name.padEnd(10)}${String(value).padStart(3)} `,
      field === form.field ? ink(WHITE, BROWN) : ink(GREY),
    );
    painter.text(SLIDER_COLUMN, y, '-'.repeat(SLIDER_CELLS), ink(DARK_GREY));
    painter.text(SLIDER_COLUMN, y, '='.repeat(knob), ink(LIGHT_BLUE));
    painter.text(SLIDER_COLUMN + knob, y, '↔', ink(BLACK, GREY));
  }
  painter.text(
    1,
    rowOf(FIELDS.length) + 1,
    '↑↓ choose   ←→ change by 1   PgUp PgDn by 10   or type a number, or click',
  );
}
