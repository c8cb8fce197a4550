// Waiting for a frame or for stillness, and pointing, on a screen that changes its mode.
import { describe, expect, test, vi } from 'vitest';
import { decodePng } from '../../cli/host/png';
import { encodePng } from '../../cli/images/png';
import { seededPick } from '../../engines/random';
import { toRgba } from '../../hardware/rig/contract/picture';
import { stampReel } from '../../hardware/rig/record/stamp';
import { planUpdate } from '../../hardware/rig/record/update';
import { parseReel } from '../../hardware/rig/reel/parse';
import { boot, playReel } from '../../roms/library';
import { hostOf, SELF_CONTAINED } from '../support/rig';
import slides, { bands } from '../support/slides';

const FILES = { 'one.png': encodePng(bands(320, 200, { tint: 1 })) };
const run = (body, settings) =>
  playReel(`rom slides\n${body}`, { roms: [slides], files: FILES, decodePng, ...settings });
const outcome = ({ failures, game }) => [game.tick, ...failures.map(({ message }) => message)];
const reelOf = (body, rom = slides) => parseReel(`rom slides\n${body}`, 'a.reel', [rom]);

test.each([
  ['wait until frame within 1s', 'expected wait until frame FILE.png within TIME'],
  ['wait until frame a.png', 'expected wait until frame FILE.png within TIME'],
  ['wait until still within 1s', 'expected wait until still for TIME within TIME'],
  ['wait until still for 1s', 'expected wait until still for TIME within TIME'],
  ['wait until still for 0s within 1s', 'every screen is still for 0 ticks, so this could never fail'],
  ['wait until still for 11 within 1s', 'the screen cannot be still for 11 ticks within 10, so this could never hold'],
])('"%s" is refused', (line, message) => {
  expect(() => reelOf(line)).toThrow(`a.reel:2: ${message}`);
});

test('letter case and spaces make no difference, and probes may be named frame and still', () => {
  const body =
    'press space\r\nWAIT  Until\tFRAME  "a within b.png"  Within 1 s\r\nWait until STILL  For 0.2 s within 2';
  expect(outcome(run(body, { files: { 'a within b.png': FILES['one.png'] } }))).toEqual([5]);
  for (const condition of ['frame >= 1', 'frame=1', 'frame!=0', 'still = 0', 'still<1'])
    expect(outcome(run(`press space\nwait until ${condition} within 1s`))).toEqual([3]);
});

describe('a wait for a frame', () => {
  test('goes by colours, waits through another size, and decodes once', () => {
    const decode = vi.fn(decodePng);
    expect(outcome(run('press space\nwait until frame one.png within 1s', { decodePng: decode }))).toEqual([3]);
    expect(decode).toHaveBeenCalledTimes(1);
  });

  test('fails at its limit with the pictures, and the shapes of the frame show in the difference', () => {
    const golden = bands(320, 200, { tint: 1 });
    golden.pixels[321]++;
    const files = { 'a.png': encodePng(golden) };
    const [{ frame, ...failure }] = run('press space\nwait until frame a.png within 5', { files }).failures;
    const message = 'after waiting 5 ticks: expected frame a.png, but it differs in 1 pixel, within 1x1 at (1, 1)';
    expect(failure).toEqual({ kind: 'frame', cause: 'timeout', line: 3, tick: 7, message });
    expect([frame.expected, frame.diff.palette[frame.diff.pixels[321]]]).toEqual([files['a.png'], 0xe00000]);
    expect(new Set(frame.diff.pixels).size).toBe(16);
  });

  test('tells of a missing file and another size, and refuses a size that the screen never has', () => {
    expect(outcome(run('wait until frame none.png within 2\nwait until frame one.png within 1'))).toEqual([
      3,
      'expected frame none.png, but the file is missing; "keyreel test --update" writes it',
      'after waiting 1 tick: expected frame one.png, but it is 320x200, and the screen is now 720x400',
    ]);
    expect(() => run('wait until frame a.png within 1', { files: { 'a.png': encodePng(bands(801, 2)) } })).toThrow(
      'reel:2: a.png: the picture is 801x2, but the screen is 720x400',
    );
  });

  test('may be for a file that the reel carries, or that a game is booted with', () => {
    const data = `data a.png ${Buffer.from(FILES['one.png']).toString('base64')}`;
    expect(outcome(run(`${data}\npress space\nwait until frame a.png within 9`))).toEqual([3]);
    const game = boot(slides, {}, { files: FILES, decodePng });
    expect(game.press('space').waitUntil('frame one.png').waitUntil('still for 2').tick).toBe(5);
    expect(() => game.press('space').step().waitUntil('frame one.png', 2)).toThrow(
      /after waiting 2 ticks: expected frame/,
    );
    expect(() => game.waitUntil('frame two.png')).toThrow('cannot read two.png');
    expect(() => boot(slides, {}, { files: FILES }).waitUntil('frame one.png')).toThrow('"decodePng"');
  });

  test.each([1, 2, 3, 4, 5, 6])('leaves a reel that passes after a stamp and one update: seed %i', (seed) => {
    const pick = seededPick(seed);
    const step = (_, at) =>
      [`press space\nwait until frame ${at}.png within ${pick(6)}`, `wait ${pick(3)}`, `expect frame ${at}.png`][
        pick(3)
      ];
    const body = ['press space', 'wait until frame first.png within 5', ...Array.from({ length: 6 }, step)].join('\n');
    const reel = parseReel(stampReel(reelOf(body), hostOf(), 2).text, 'a.reel', [slides]);
    const files = {};
    const frame = (_line, file, actual) => Object.assign(files, { [file]: encodePng(actual) });
    const update = planUpdate(reel, hostOf(), 'pictures', { frame });
    expect([update.accepted, update.edits]).toEqual([true, undefined]);
    expect(outcome(playReel(reel.text, { roms: [slides], files, decodePng }))).toEqual([update.ticks]);
  });

  test('is not looked through for a ROM whose snapshots leave something out', () => {
    const forgetful = {
      ...slides,
      machine: { ...slides.machine, create: () => Object.assign(slides.machine.create(), { stateful: [] }) },
    };
    expect(() => stampReel(reelOf('wait until frame a.png within 2', forgetful), hostOf())).toThrow(
      /a.reel:2: .*outside "stateful"/,
    );
  });
});

describe('a wait for stillness', () => {
  test('counts from its own start and from each change, whichever line or run it is', () => {
    const line = 'wait until still for 4 within 5';
    const reel = `wait 9\n${line}\npress space\n${line}\nhold space\n${line}`;
    const miss = 'after waiting 5 ticks: expected the screen to be still for 4 ticks, but it last changed at tick 23';
    for (const _ of [1, 2]) expect(outcome(run(reel))).toEqual([25, miss]);
    expect(run(reel).failures[0]).toMatchObject({ kind: 'still', cause: 'timeout', line: 7 });
  });

  test('does not see what the hardware blinks', () => {
    expect(outcome(run('set blinks 1\nwait until still for 4 within 4'))).toEqual([4]);
  });

  test.each(SELF_CONTAINED.map(({ name }) => name))('ends where the pictures of %s say', (name) => {
    const game = boot(name);
    const look = () => Buffer.from(toRgba(game.picture()).buffer);
    let stillFor = 0;
    for (let last = look(); stillFor < 2 && game.tick < 12; last = look())
      stillFor = game.step() && look().equals(last) ? stillFor + 1 : 0;
    const { passed, game: waited } = playReel(`rom ${name}\nwait until still for 2 within 12`);
    expect([passed, waited.tick]).toEqual([stillFor === 2, game.tick]);
  });
});

describe('a point outside the present mode', () => {
  const miss = (point) =>
    `the point ${point} is off the screen: in its present mode, X is from 0 to 79 and Y from 0 to 24`;

  test.each([
    ['point 80 0', '80 0', ''],
    ['click 0 25', '0 25', ''],
    ['drag 1 1 300 100', '300 100', '1,1'],
  ])('fails "%s", and is not given', (line, point, pointed) => {
    const { failures, game } = run(line);
    expect(failures).toMatchObject([{ line: 2, cause: 'expectation', message: miss(point) }]);
    expect(game.probes()).toMatchObject({ pointed, held: false });
    expect(run(`press space\nwait 1\n${line}`).passed).toBe(true);
  });

  test('is an error in the library', () => {
    expect(() => boot(slides).point(79, 24).click(80, 24)).toThrow(`click: ${miss('80 24')}`);
  });
});
