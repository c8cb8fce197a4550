// The screen outside play: two status lines, the stack with the command line, and the soft menu in the menu area.

import { ANNUNCIATOR, WIDTH } from '../../hardware/hp48sx/devices/lcd';
import { Bitmap } from '../../hardware/hp48sx/firmware/bitmap';
import type { Hp48sx } from '../../hardware/hp48sx/hp48sx';
import { drawText, SMALL_FONT, STACK_FONT } from './fonts';
import { itemText, type StackState } from './stack';

export const MENU_LABELS = ['PLAY', 'LdLvl', 'GtoLvl', 'Keys'] as const;

const MENU_KEYS = 6;
const MENU_HEIGHT = 8;
const LABEL_PITCH = 22;
const LABEL_LETTERS = 5;
const STATUS_PITCH = 6;
const STATUS_COLUMNS = 32;
const RULE_TOP = 14;
const STACK_TOP = 17;
const STACK_PITCH = 10;
const STACK_ROWS = 4;
const STACK_COLUMNS = 22;

function chunks(text: string, length: number): string[] {
  return Array.from({ length: Math.ceil(text.length / length) }, (_, at) => text.slice(at * length, (at + 1) * length));
}

/** Level 1 may take several rows, broken at spaces. The others are cut short. */
function levelRows(level: number, text: string): string[] {
  const room = STACK_COLUMNS - 3;
  if (text.length <= room || level > 1) return [`${level}: ${text.slice(0, room).padStart(room)}`];
  const rows = text.match(new RegExp(`\\S.{0,${room - 1}}(?= |$)`, 'g')) ?? [];
  return rows.map((row, at) => (at === 0 ? '1: ' : '   ') + row);
}

function stackRows({ items, line, cursor, editing }: StackState): string[] {
  const shown = editing ? items.slice(0, -1) : items;
  const rows = line === undefined ? [] : chunks(`${line.slice(0, cursor)}_${line.slice(cursor)}`, STACK_COLUMNS);
  for (let level = 1; rows.length < STACK_ROWS; level++) {
    const item = shown.at(-level);
    rows.unshift(...levelRows(level, item === undefined ? '' : itemText(item)));
  }
  return rows.slice(-STACK_ROWS);
}

/** The two status lines, then the four of the stack. */
export function stackLines(state: StackState): string[] {
  const [first, second = ''] = state.message.length > 0 ? state.message : ['', '{ HOME MOVE }'];
  return [first.slice(0, STATUS_COLUMNS), second.slice(0, STATUS_COLUMNS), ...stackRows(state)];
}

export class StackView {
  readonly menu: Bitmap;

  constructor(private readonly machine: Hp48sx) {
    this.menu = new Bitmap(machine.memory, machine.screen.end, WIDTH, MENU_HEIGHT);
  }

  show(state: StackState): void {
    const { screen, lcd } = this.machine;
    const [first, second, ...rows] = stackLines(state);
    screen.clear();
    drawText(screen, SMALL_FONT, first, 0, 1);
    drawText(screen, SMALL_FONT, second, 0, 1 + STATUS_PITCH);
    screen.fill(0, RULE_TOP, WIDTH, 1);
    for (const [at, row] of rows.entries()) drawText(screen, STACK_FONT, row, 0, STACK_TOP + at * STACK_PITCH);
    this.drawMenu();
    lcd.showMain(screen);
    lcd.showMenu(this.menu);
    lcd.light(ANNUNCIATOR.leftShift, state.shift === 'left');
    lcd.light(ANNUNCIATOR.rightShift, state.shift === 'right');
  }

  private drawMenu(): void {
    for (let key = 0; key < MENU_KEYS; key++) {
      const label = (MENU_LABELS[key] ?? '').slice(0, LABEL_LETTERS);
      const left = key * LABEL_PITCH;
      this.menu.fill(left, 1, LABEL_PITCH - 1, MENU_HEIGHT - 1);
      drawText(this.menu, SMALL_FONT, label, left + (LABEL_PITCH - label.length * SMALL_FONT.advance) / 2, 2, false);
    }
  }
}
