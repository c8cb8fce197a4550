import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { playFrame } from '../../bench/baselines/snipes/frame';
import { World } from '../../bench/baselines/snipes/world';
import { seededPick } from '../../engines/random';
import { LETTERS, levelNamed, RULESETS } from '../../engines/snipes/levels';
import { seedOfState, stateOfSeed } from '../../engines/snipes/seed';
import { COLUMNS, Feature, Gauge } from '../../engines/snipes/terms';
import { DISPLAYS } from '../../roms/snipes/displays';
import { snipes } from '../../roms/snipes/rom';
import { ShownGame } from '../../roms/snipes/shown-game';
import { play } from '../support/rig';

const KEYS = ['up', 'down', 'left', 'right', 'w', 'a', 's', 'd', 'space'];
const LEVELS = [...LETTERS].flatMap((letter) => [...'123456789'].map((digit) => letter + digit));
const brokenIn = (program) => Object.keys(snipes.invariants).filter((name) => !snipes.invariants[name](program));

test.each(RULESETS)('random keys on every %s level break no invariant', (rules) => {
  const pick = seededPick(3);
  const heard = new Set();
  for (const level of LEVELS) {
    const varied = rules === 'linux' ? `set skewed-shots ${pick(2)}\nset slow-vertical ${pick(2)}` : '';
    const session = play(`rom snipes\nset rules ${rules}\nset level ${level}\nset seed ${pick(1e6)}\n${varied}`);
    session.onEvent = (event) => heard.add(event);
    for (let turn = 1; turn <= 300; turn++) {
      const keys = session.program.state.mode === 'playing' ? KEYS : ['y', 'enter'];
      session.input({ kind: 'key', key: keys[pick(keys.length)], down: pick(3) === 0 });
      session.step(1 + pick(8));
      if (turn % 15 === 0) expect(brokenIn(session.program), `${level}, tick ${session.tick}`).toEqual([]);
    }
    session.dispose();
  }
  expect([...heard]).toEqual(expect.arrayContaining(['bounce', 'ghost', 'bite', 'kill', 'respawn', 'lost', 'start']));
  expect(heard.has('break')).toBe(rules === 'linux');
});

// The Linux rules have no vectors, so this is what checks their details: aims, bites, runs and slowed strides.
test.each(RULESETS)('under the %s rules the kernel and the plain version agree', (rules) => {
  const pick = seededPick(4);
  const game = new ShownGame(DISPLAYS.curses);
  for (const letter of LETTERS) {
    const variations = { skewedShots: pick(2) === 0, slowVertical: pick(2) === 0 };
    const level = { ...levelNamed(`${letter}${5 + pick(5)}`, rules, variations), lives: 99 };
    game.start(level, stateOfSeed(pick(1e6)));
    const world = new World(level, game);
    for (let turn = 0; turn < 150 && game.outcome === 'playing'; turn++) {
      const input = pick(256);
      for (let frames = 1 + pick(20); frames > 0 && game.outcome === 'playing'; frames--) {
        playFrame(world, input);
        game.playFrame(input);
      }
      const kernels = [crc32(game.field), game.random.a, game.read(Gauge.Score), game.read(Gauge.FreeSlots)];
      expect(kernels, letter).toEqual([crc32(world.field), world.a, world.score, world.freeSlots]);
    }
  }
  game.dispose();
});

test('the invariants notice a stray wall, and a thing in it', () => {
  const { program } = play('rom snipes');
  program.game.field[2 * (57 * COLUMNS + 124)] = 0xba;
  expect(brokenIn(program)).toEqual(['nothing is inside a wall', 'only bullets remove walls']);
});

test("a Linux letter's features are the bits of its number, and Y and Z have them all", () => {
  const bits = [Feature.Ghosts, Feature.Bounce, Feature.DeadlyWalls, Feature.BreakableWalls];
  for (const [number, letter] of [...LETTERS].entries()) {
    const { features } = levelNamed(`${letter}1`, 'linux');
    expect(bits.map((bit) => (features & bit) !== 0)).toEqual(
      bits.map((_, at) => number >= 24 || (number >> at) % 2 === 1),
    );
  }
});

test.each([
  [1, 3, 10],
  [2, 3, 25],
  [3, 3, 40],
  [4, 3, 55],
  [5, 4, 70],
  [6, 4, 90],
  [7, 4, 110],
  [8, 4, 130],
  [9, 5, 150],
])("Linux digit %i has the manual's %i hives and cap of %i", (digit, hives, cap) => {
  const { program } = play(`rom snipes\nset level a${digit}\nexpect hives = ${hives}`);
  expect(program.level.cap).toBe(cap);
});

test('what is not a wall blocks harmlessly under the Linux rules, and kills under the DOS ones', () => {
  const afterBump = (rules) => {
    const session = play(`rom snipes\nset rules ${rules}\nset level M1`);
    session.program.game.field[2 * (57 * COLUMNS + 123)] = 0xff;
    session.input({ kind: 'key', key: 'left', down: true });
    session.step(1);
    return [session.probes().x, session.probes().lives];
  };
  expect(RULESETS.map(afterBump)).toEqual([
    [124, 5],
    [124, 4],
  ]);
});

test('under the DOS rules only the keys of the frame itself count', () => {
  play('rom snipes\nset rules dos\nwait 1\npress left\nwait 4\nexpect x = 124');
});

test('no display, scrolling or sound option changes the game', () => {
  const digests = ['curses', 'doublewide\nset jenny on', 'svgalib\nset quiet on'].map((display) =>
    play(`rom snipes\nset level D9\nset display ${display}\nhold left w d\nwait 400`).digests(),
  );
  expect(new Set(digests.map(({ game }) => game)).size).toBe(1);
  expect(new Set(digests.map(({ screen }) => screen)).size).toBe(3);
});

test('a kernel that has been used before plays the same game', () => {
  const digestsOf = (header) => {
    const session = play(`rom snipes\n${header}\nhold w a\nwait 900`);
    const digests = session.digests();
    session.dispose();
    return digests;
  };
  const first = digestsOf('set level B5');
  digestsOf('set rules dos\nset level L9\nset display doublewide');
  expect(digestsOf('set level B5')).toEqual(first);
});

test('every state of the generator has a seed', () => {
  expect([0, 941, 2 ** 32 - 1].map(stateOfSeed)).toEqual([
    { a: 1, b: 1 },
    { a: 2, b: 2 },
    { a: 1 + Number(0xffffffffn % 940n), b: 1 + Number((0xffffffffn / 940n) % 946n) },
  ]);
  for (const a of [1, 470, 940]) for (const b of [1, 946]) expect(stateOfSeed(seedOfState({ a, b }))).toEqual({ a, b });
});
