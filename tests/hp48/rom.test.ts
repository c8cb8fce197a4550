import { describe, expect, test } from 'vitest';
import { seededPick } from '../../engines/random';
import { nibblesOfBytes } from '../../engines/rpl/objects';
import { InputError } from '../../hardware/rig/base/input-error';
import { Playback } from '../../hardware/rig/judge/playback';
import { Store } from '../../hardware/rig/live/store';
import { Recorder } from '../../hardware/rig/record/recorder';
import { Session } from '../../hardware/rig/run/session';
import { hp48 } from '../../roms/hp48/rom';
import { expectRefusal, scratch } from '../support/cli';
import { hostOf, reelOf } from '../support/rig';
import { binaryFile, IDLE, imageOf, ownImage, playbackOn, playOn, STAND_IN } from './support';

const MINUS_ONE_AND_A_HALF = binaryFile('33920 000 000000000051 9');
const NO_IMAGE = { env: { KEYREEL_HP48_ROM: undefined } };

test('press waits for the calculator, and waiting is 0 from a key until it has settled', () => {
  const body = `expect waiting = 1\npress 1 2 3\nexpect waiting = 0\n${IDLE}\nexpect nibbles[78000:5] = 4\nhold a\nexpect waiting = 0`;
  const { session, failures } = playOn(STAND_IN, body);
  expect(failures).toEqual([]);
  expect(session.tick).toBeGreaterThan(3 * 32);
});

test('a binary file is put on the stack, packed image or not', () => {
  const body = 'load a\nload a\nexpect depth = 2\nexpect stack.2 = -1.5\nexpect stack.3 = empty\nexpect event loaded a';
  for (const image of [STAND_IN, nibblesOfBytes(STAND_IN)])
    expect(playOn(image, body, { a: MINUS_ONE_AND_A_HALF }).failures).toEqual([]);
});

describe('one message, and status 2', () => {
  const gx = STAND_IN.map((byte, at) => (at === 0x14 ? 0 : byte));
  test.for([
    ['', {}, /KEYREEL_HP48_ROM/],
    ['set firmware gone', {}, /cannot read gone/],
    ['set firmware x', { x: 'text' }, /x: this is not an image/],
    ['set firmware x', { x: STAND_IN.subarray(0, 1000) }, /x: the image is cut off: it has 1,000 bytes/],
    ['set firmware x', { x: Buffer.concat([gx, gx]) }, /x: the image is damaged: .* GX's revisions/],
    ['set firmware x', { x: ownImage('', 'Z') }, /x: the image is damaged/],
    ['set firmware x', { x: ownImage('81B0') }, /does not boot/],
    ['set firmware x\nset revision e', { x: STAND_IN }, /a.reel:3: .*E is needed, and the image is revision J/],
    [
      'set firmware x\nload o',
      { x: STAND_IN, o: MINUS_ONE_AND_A_HALF.subarray(0, 14) },
      /a.reel:3: o: the real .* cut off/,
    ],
    ['set firmware x\nload o', { x: STAND_IN, o: '1\n2 €' }, /a.reel:3: o:2: .*no character "€"/],
    ['set firmware x\nload x', { x: STAND_IN }, /an image of the firmware/],
    ['set firmware x\nset memory m', { x: STAND_IN, m: 'text' }, /m: this is not a calculator's memory/],
    ['expect stack.0 = 1', {}, /a.reel:2: expected a level/],
    ['expect nibbles[70000:14] = 1', {}, /a.reel:2: expected an address/],
    ['type "§"', {}, /a.reel:2: no key/],
  ])('%j, case %#', async ([body, files, message]) => {
    expectRefusal(await scratch({ 'a.reel': `rom hp48\n${body}\n`, ...files }).run('run a.reel', NO_IMAGE), message);
  });
});

test('a recording sets the model and the revision, names no image, and replays', () => {
  const playback = playbackOn(STAND_IN, `load a\npress 1\n${IDLE}`, { a: MINUS_ONE_AND_A_HALF });
  const recorder = new Recorder(playback.session);
  playback.runTo();
  const recorded = recorder.takeSettled() + recorder.tail();
  expect(recorded).toMatch(/^reel 2\nrom hp48\nset model SX\nset revision J\nset start ready\n\ndrop a \S{1,40}\n/);
  const again = new Playback(reelOf(recorded), { ...hostOf({ image: STAND_IN }), fileIn: () => 'image' });
  again.runTo();
  expect([again.failures(), again.session.program.stack]).toEqual([[], ['-1.5']]);
});

test('the players keep a memory for each revision, and set a damaged one aside', () => {
  const entries = new Map();
  const shelf = {
    read: (name) => entries.get(name),
    write: (name, text) => entries.set(name, Buffer.from(text)),
    setAside: () => 'aside',
  };
  const open = (image) =>
    new Store(shelf, hp48, [{ name: 'firmware', text: 'x', source: 'x' }], (path) => ({ path, bytes: image }));
  const first = open(STAND_IN);
  first.session.input({ kind: 'drop', name: 'a', bytes: MINUS_ONE_AND_A_HALF });
  first.session.step(1);
  first.save();
  const other = STAND_IN.map((byte, at) => (at === 0x3fffd ? 'E'.charCodeAt(0) : byte));
  expect([open(STAND_IN), open(other)].map(({ session, warnings }) => [session.program.stack, warnings])).toEqual([
    [['-1.5'], []],
    [[], []],
  ]);
  for (const [name, bytes] of entries) entries.set(name, Buffer.from(bytes).fill('B', 500, 504));
  expect(open(STAND_IN).warnings).toEqual([expect.stringMatching(/damaged.*aside/)]);
});

describe.each([
  ['an image of our own', () => STAND_IN],
  ['the firmware', imageOf],
])("the rig's promises, on %s", (_, imageFor) => {
  const body = `load a\npress 2 enter\nhold times\nwait 3\nrelease times\nload a\n${IDLE}`;
  const start = (context) => playbackOn(imageFor(context), body, { a: MINUS_ONE_AND_A_HALF });
  const stateOf = (session) => [
    session.digests(),
    session.probes(),
    Buffer.from(session.machine.processor.state).toString('hex'),
  ];

  test('a snapshot taken at any tick continues identically, in another session too', (context) => {
    const playback = start(context);
    const inputs = [];
    playback.session.onInput = (input) => inputs.push([playback.session.tick, input]);
    playback.runTo();
    const advance = (session) => {
      for (const [tick, input] of inputs) if (tick === session.tick) session.input(input);
      session.step(1);
      return stateOf(session);
    };
    const [one, other] = [0, 1].map(() => new Session(hp48, playback.session.configuration));
    const history = Array.from({ length: playback.session.tick }, () => [one.snapshot(), advance(one)]);
    for (const [snapshot] of history.toReversed()) {
      other.restore(snapshot);
      for (const [, state] of history.slice(snapshot.tick, snapshot.tick + 3)) expect(advance(other)).toEqual(state);
    }
  });

  test('neither looking nor the core changes anything', (context) => {
    const [leaping, watched] = [start(context), start(context)];
    leaping.runTo();
    const { session } = watched;
    session.machine.processor.core = 'plain';
    for (const _ of watched.ticks()) {
      session.machine.picture();
      session.program.keep();
      for (let address = 0x100; address < 0x140; address++) session.machine.inspect(address);
    }
    expect(stateOf(session)).toEqual(stateOf(leaping.session));
  });
});

test('translated firmware ends a long sum in the same state as the plain core', (context) => {
  const states = ['quick', 'plain'].map((core) => {
    const playback = playbackOn(imageOf(context), `load a\npress eval\n${IDLE}`, {
      a: '« 0 1 200 FOR I I SIN I LN * + NEXT »',
    });
    const { processor, memory } = playback.session.machine;
    processor.core = core;
    processor.chip.translator.startOver(50_000, 1);
    playback.runTo();
    return [processor.instructions, Buffer.concat([processor.state, memory.ram]).toString('hex')];
  });
  expect(states[0]).toEqual(states[1]);
});

describe('nothing random crashes or hangs it', () => {
  const isRefused = (image, body, files) => {
    let playback;
    try {
      playback = playbackOn(image, body, files);
      playback.runTo();
      return [playback.session.digests(), playback.session.probes(), playback.session.program.keep()].length === 0;
    } catch (error) {
      if (error instanceof InputError) return true;
      throw error;
    } finally {
      playback?.session.dispose();
    }
  };

  test('images', () => {
    const pick = seededPick(1);
    const outcomes = Array.from({ length: 60 }, (_, turn) => {
      const image = ownImage('').map((byte, at) => (at < 0x100 || at >= 0x3fff8 ? byte : pick(256)));
      if (turn % 2) image.set(STAND_IN.subarray(0, 0x150 + pick(0x30)));
      return isRefused(image, `set start ${turn % 3 ? 'cold' : 'ready'}\nhold on a\nwait 20\nrelease on\nwait 50`);
    });
    expect(new Set(outcomes)).toEqual(new Set([true, false]));
  });

  const randomObject = (pick) => {
    const pieces = [
      '47A20',
      '47A20',
      'B2130',
      'B2130',
      'D9D20',
      'C2A20 90000',
      'E4A20',
      'CCD20 F0000',
      '84E20 10',
      'CFA20',
      '69A20',
      '33920',
      '00017',
      '10017',
    ];
    const piece = () =>
      pick(3)
        ? pieces[pick(pieces.length)]
        : Array.from({ length: 1 + pick(10) }, () => pick(16).toString(16)).join('');
    return binaryFile(
      `${pieces[pick(12)]} ${Array.from({ length: pick(20) }, piece).join('')} ${'B2130'.repeat(pick(8))}`,
    );
  };

  test('objects', () => {
    const pick = seededPick(2);
    const outcomes = Array.from({ length: 400 }, () => isRefused(STAND_IN, 'load a', { a: randomObject(pick) }));
    expect(new Set(outcomes)).toEqual(new Set([true, false]));
  });

  test('objects that the firmware runs', (context) => {
    const [pick, image] = [seededPick(3), imageOf(context)];
    const body = 'load a\nhold eval\nwait 4\nrelease eval\nwait 2s';
    const outcomes = Array.from({ length: 100 }, () => isRefused(image, body, { a: randomObject(pick) }));
    expect(new Set(outcomes)).toEqual(new Set([true, false]));
  });
});
