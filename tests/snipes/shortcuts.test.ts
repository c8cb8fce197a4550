// What the kernel's shortcuts rely on, and what drawing straight into VGA memory could get wrong.
import { expect, test } from 'vitest';
import { seededPick } from '../../engines/random';
import { levelNamed, RULESETS } from '../../engines/snipes/levels';
import { COLUMNS, ROWS } from '../../engines/snipes/terms';
import { VgaArea } from '../../hardware/pc/vga/terms';
import { play } from '../support/rig';

const KEYS = ['up', 'down', 'left', 'right', 'w', 'a', 's', 'd', 'space'];

function playAtRandom(session, seed, turns, look = () => {}) {
  const pick = seededPick(seed);
  for (let turn = 0; turn < turns; turn++) {
    const keys = session.program.state.mode === 'playing' ? KEYS : ['y', 'enter'];
    session.input({ kind: 'key', key: keys[pick(keys.length)], down: pick(3) === 0 });
    session.step(1 + pick(8));
    look();
  }
}

test("the game's state lies clear of the VGA's, and begins before the field", () => {
  const { memory, field } = play('rom snipes').program.game;
  expect(memory.byteOffset).toBeGreaterThanOrEqual(VgaArea.End);
  expect(field.byteOffset).toBeGreaterThanOrEqual(memory.byteOffset);
});

test('a snapshot brings a crowded game to a kernel that has played another', () => {
  const [one, other] = [1, 2].map((seed) => {
    const session = play('rom snipes\nset level D9');
    playAtRandom(session, seed, 300);
    return session;
  });
  other.restore(one.snapshot());
  for (const session of [one, other]) playAtRandom(session, 3, 200);
  expect(other.digests()).toEqual(one.digests());
});

test('no attribute looks like a mark, and no byte of the field is the one that probes take for unused', () => {
  const session = play('rom snipes\nset level L9');
  const seen = [new Set(), new Set()];
  playAtRandom(session, 4, 400, () => {
    if (session.tick % 4 === 0) session.program.game.field.forEach((byte, at) => void seen[at & 1].add(byte));
  });
  const [characters, attributes] = seen;
  expect([characters.has(0xb2), characters.has(0xfe)]).toEqual([true, false]);
  expect(Math.max(...attributes)).toBeLessThan(0x10);
});

test("every level's aim fits the bits that an offset has for it", () => {
  const levels = RULESETS.flatMap((rules) =>
    [false, true].map((skewedShots) => levelNamed('A1', rules, { skewedShots })),
  );
  expect(Math.max(...levels.flatMap(({ aim }) => aim))).toBeLessThanOrEqual(15);
});

test.each([
  ['curses', 80],
  ['svgalib', 40],
])('the %s view is right wherever the edge falls in it, and nothing is drawn past it', (display, width) => {
  const session = play(`rom snipes\nset display ${display}\nhold right down`);
  const { game } = session.program;
  const { cells } = session.machine.vga;
  const field = new Uint16Array(game.field.buffer, game.field.byteOffset, COLUMNS * ROWS);
  const lefts = new Set();
  while (session.tick < 2 * COLUMNS) {
    // Every cell is empty, so the player gets through, and is coloured by its place.
    field.forEach((_, cell) => {
      field[cell] = 0x20 | ((cell % 13) << 8);
    });
    session.step(2);
    // Two rows down, no hive is in the way.
    if (session.tick === 4) session.input({ kind: 'key', key: 'down', down: false });
    const { x, y } = game.origin;
    const wanted = Uint16Array.from({ length: 22 * width }, (_, at) => {
      return field[((y + Math.floor(at / width)) % ROWS) * COLUMNS + ((x + (at % width)) % COLUMNS)];
    });
    expect(cells.subarray(3 * width, 25 * width).join()).toBe(wanted.join());
    lefts.add(x);
  }
  expect(lefts.size).toBe(COLUMNS);
  expect(new Set(cells.subarray(25 * width))).toEqual(new Set([0x0720]));
});

test.each(['curses', 'svgalib'])('a message on the %s screen leaves no trace, even from a snapshot', (display) => {
  const header = `rom snipes\nset display ${display}\nwait 20`;
  const paused = play(`${header}\npress ctrl+z\nwait 3`);
  expect(paused.text().join()).toContain('Paused');
  const resumed = play(header);
  resumed.restore(paused.snapshot());
  resumed.input({ kind: 'key', key: 'enter', down: true });
  resumed.step(1);
  const straight = play(header);
  straight.step(resumed.probes().frames - 20);
  expect(resumed.text()).toEqual(straight.text());
});

test('a listener that comes late hears what one that was always there does', () => {
  const [early, late] = [0, 100].map((from) => {
    const session = play('rom snipes\nset level D9\nhold w');
    const heard = [];
    session.step(from);
    session.onEvent = (...event) => event[2] > 100 && heard.push(event);
    session.step(200 - from);
    return heard;
  });
  expect(late.length).toBeGreaterThan(0);
  expect(late).toEqual(early);
});
