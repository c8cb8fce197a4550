import { expect, test } from 'vitest';
import { withLiveControls } from '../../roms/list';
import { move } from '../../roms/move/rom';
import { saveText } from '../../roms/move/save';
import { play } from '../support/rig';

const CUSTOM = [85, 95, 75, 65, 54, 41, 42, 43, 71];
const FILES = {
  l: '5#|#@$.#|5#\nTitle: Only\n',
  s: saveText({ level: 1, solved: 0, keys: CUSTOM, saved: null }),
};
const after = (script) => play(`rom move\nset levels l\n${script.replaceAll('; ', '\n')}`, FILES).program;
const listed = (program) =>
  withLiveControls(move, program).controls.map(({ keys, does }) => `${keys.join(' ')} = ${does}`);

test('the aim says which shape is which', () => {
  expect(move.aim).toMatch(/You are the cross.*box \(a hollow square\) onto a dot.*solid.*chequered squares are walls/);
});

test.each([
  ['an option', `set keys ${CUSTOM.join(' ')}`],
  ['a save', 'set save s'],
  ['the menu', `press backspace leftshift plus; type "${CUSTOM.join(' ')}"; press leftshift d`],
])('keys from %s are listed in place of the usual ones', (_, script) => {
  expect(listed(after(script))).toEqual([
    'minus plus times divide = move and push; up, down, left, right',
    'sin = SIN: save the position',
    'cos = COS: go back to it',
    'del = restart the level',
    'tan = leave for the stack',
    'a b c d = menu: PLAY, LdLvl, GtoLvl, Keys',
    'leftshift = left shift, on the stack',
    'leftshift = ↰: turn off',
    'chs = +/-: after left shift, EDIT',
    'on = ON: turn on, or cancel',
  ]);
});

test('the usual keys need no order, and left shift looks around', () => {
  expect(listed(after(''))).toEqual(
    expect.arrayContaining([
      'up down left right = move and push',
      'leftshift = left shift; look around a large level',
      'chs = +/-: turn off; after left shift, EDIT',
    ]),
  );
});

test.each([
  ['press right', 'Level 1: Only'],
  ['press right; wait 1s', 'Past the last level'],
  ['press backspace 9 c', 'Past the last level'],
])('after "%s" the caption is "%s"', (script, caption) => expect(after(script).caption()).toBe(caption));
