import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pc as model, Pc } from '../../hardware/pc/pc';
import { ticksPerSecond } from '../../hardware/rig/contract/machine';

function change(pc, down, ...keys) {
  for (const key of keys) pc.input({ kind: 'key', key, down });
}

function drain(next, end = undefined) {
  const items = [];
  for (let item = next(); item !== end; item = next()) items.push(item);
  return items;
}

const scancodes = (pc) => Buffer.from(drain(() => pc.keyboard.read(), -1)).toString('hex');

test.each([
  ['up', 'e048e0c8'],
  ['kp8', '48c8'],
  ['kp5', '4ccc'],
  ['kp2', '50d0'],
  ['w', '1191'],
  ['x', '2dad'],
  ['space', '39b9'],
  ['ctrl', '1d9d'],
  ['rightctrl', 'e01de09d'],
  ['f2', '3cbc'],
  ['esc', '0181'],
])('%s sends %s', (key, expected) => {
  const pc = new Pc();
  change(pc, true, key, key);
  change(pc, false, key, key);
  expect(scancodes(pc)).toBe(expected);
});

test('only the key pressed last repeats', () => {
  const pc = new Pc();
  change(pc, true, 'a', 'w');
  const ticks = Array.from({ length: 13 }, () => {
    pc.tick();
    return scancodes(pc);
  });
  expect(ticks).toEqual(['1e11', '', '', '', '', '', '', '', '', '11', '', '11', '']);
});

test('no two keys share a name or a host key', () => {
  const names = model.keys.flatMap(({ name, aliases = [], host = [] }) => [name, ...aliases, ...host]);
  expect(new Set(names).size).toBe(names.length);
});

test('whatever is spelt reads back', () => {
  const typesBack = (text) => {
    const pc = new Pc();
    for (const character of text) for (const down of [true, false]) change(pc, down, ...model.spell(character));
    const events = drain(() => pc.keys.next());
    expect(events.map(({ character }) => character).join('')).toBe(text);
  };
  fc.assert(fc.property(fc.string({ maxLength: 100, size: 'max' }), typesBack));
  expect(model.spell('é')).toBeUndefined();
});

test('a flood of keys leaves none stuck, and no prefix parted from its key', () => {
  const pc = new Pc();
  for (let times = 0; times < 999; times++) for (const down of [true, false]) change(pc, down, 'up', 'a', 'left');
  expect(new Set(drain(() => pc.keys.next()).map(({ key }) => key))).toEqual(new Set(['up', 'a', 'left']));
  expect(pc.keys.held.includes(1)).toBe(false);
});

test('a click within one tick is kept, with its place', () => {
  const pc = new Pc();
  pc.input({ kind: 'point', x: 3, y: 4 });
  for (const down of [true, false]) change(pc, down, 'rightbutton');
  for (let x = 0; x < 1000; x++) pc.input({ kind: 'point', x: x % 80, y: 0 });
  expect(drain(() => pc.mouse.next())).toEqual([
    { kind: 'move', x: 3, y: 4 },
    { kind: 'down', x: 3, y: 4, button: 'right' },
    { kind: 'up', x: 3, y: 4, button: 'right' },
    { kind: 'move', x: 39, y: 0 },
  ]);
});

test('the line carries bytes both ways, is bounded, and hangs up after its last byte', () => {
  const pc = new Pc();
  pc.input({ kind: 'receive', bytes: 'x'.repeat(70_000) });
  pc.input({ kind: 'hangup' });
  const { line } = pc;
  expect([line.takeHangup(), line.read().length, line.takeHangup(), line.takeHangup()]).toEqual([
    false,
    65536,
    true,
    false,
  ]);
  line.write('\x00\xff');
  expect([pc.takeSent(), pc.takeSent()]).toEqual(['\x00\xff', '']);
});

test('the timer ticks at 18.2065 Hz and drives the speaker', () => {
  const pc = new Pc();
  expect(ticksPerSecond(model)).toBeCloseTo(18.2065, 4);
  expect(pc.tone()).toBe(0);
  pc.timer.sound(2712);
  expect(pc.tone()).toBeCloseTo(440, 0);
});
