// The legend: every piece, a line for each kind, with its phases in the order that it goes through them.
import { phasesOf } from '../../engines/gfpoken/pieces';
import { DARK_SQUARE, ink, LIGHT_SQUARE, WHITE, YELLOW } from './colours';
import { SMALL } from './glyphs';
import { MESSAGE_ROW } from './layout';
import type { Painter } from './painter';

/** By kind. */
export const KINDS: readonly (readonly [name: string, effect: string])[] = [
  ['Mirror', 'turns the ball a quarter, off either face'],
  ['Mirror', 'the same, on the other diagonal'],
  ['Flipping mirror', 'takes the other diagonal after each ball'],
  ['Four-way flipper', 'mirror, box, other mirror, box, in turn'],
  ['Box', 'sends the ball back the way it came'],
  ['Sink', 'eats the ball: there is no out arrow'],
  ['Axial mirror', 'passes balls up and down; others go back'],
  ['Axial mirror', 'passes balls across; others go back'],
  ['Flipping axial', 'changes its axis after each ball'],
  ['Rotator', 'turns every ball to its right'],
  ['Rotator', 'turns every ball to its left'],
  ['Flipping rotator', 'turns balls right and left, in turn'],
  ['One-way mirror', 'reflects balls from the left and below'],
  ['One-way mirror', 'reflects balls from the right and above'],
  ['One-way mirror', 'reflects balls from the right and below'],
  ['One-way mirror', 'reflects balls from the left and above'],
  ['Turning one-way', 'turns clockwise after each ball'],
  ['Turning one-way', 'turns anticlockwise after each ball'],
  ['Moving mirror', 'reflects, then slides on if there is room'],
  ['Moving mirror', 'the same, on the other diagonal'],
];

const NAME_COLUMN = 18;
const EFFECT_COLUMN = 36;

export function drawLegend(painter: Painter): void {
  painter.begin(SMALL);
  painter.text(1, 0, 'The 32 pieces', ink(WHITE));
  for (const [kind, [name, effect]] of KINDS.entries()) {
    const y = 2 + kind;
    for (const [phase, code] of phasesOf(kind).entries()) {
      painter.square({ x: 1 + phase * (SMALL.columns + 1), y }, code, kind % 2 ? LIGHT_SQUARE : DARK_SQUARE);
    }
    painter.text(NAME_COLUMN, y, name, ink(WHITE));
    painter.text(EFFECT_COLUMN, y, effect);
  }
  painter.text(
    1,
    MESSAGE_ROW,
    'A yellow sign: a ball or a click changes it. Balls pass in from a shaded side.',
    ink(YELLOW),
  );
}
