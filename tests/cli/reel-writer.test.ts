// A recording is a whole reel on the disk after every flush, so a killed process loses only the rest.
import { expect, test } from 'vitest';
import { ReelWriter } from '../../cli/reels/reel-writer';
import { seededPick } from '../../engines/random';
import { MAX_TICKS } from '../../hardware/rig/base/limits';
import { Playback } from '../../hardware/rig/judge/playback';
import { parseReel } from '../../hardware/rig/reel/parse';
import { defineRom, hp48sx, integerOption } from '../../roms/library';
import { quietContext, scratch } from '../support/cli';
import { hostOf, play } from '../support/rig';

const ARROWS = ['left', 'right', 'up', 'down'];

test.for([1, 2, 3])('after any play, flush and going back, the file replays to that moment (seed %i)', (seed) => {
  const [box, pick, session] = [scratch(), seededPick(seed), play('rom move')];
  const writer = new ReelWriter(quietContext(), box.path('a.reel'), session);
  const expectWhole = () => {
    const replayed = play(box.read('a.reel'));
    expect([replayed.tick, replayed.digests()]).toEqual([session.tick, session.digests()]);
    expect(box.read('a.reel')).toMatch(/[^\n]\n$/);
  };
  const marks = [];
  for (let round = 0; round < 40; round++) {
    const key = ARROWS[pick(4)];
    for (const down of [true, false]) {
      session.input({ kind: 'key', key, down });
      for (let left = 1 + pick(30); left > 0; left--) {
        session.step(1);
        writer.afterTick();
      }
    }
    const choice = pick(3);
    if (choice === 0) marks.push({ snapshot: session.snapshot(), rewind: writer.bookmark() });
    else if (choice === 1 && marks.length > 0) {
      const { snapshot, rewind } = marks.pop();
      session.restore(snapshot);
      rewind();
    } else writer.flush();
    expectWhole();
  }
  writer.close();
  expectWhole();
  expect(box.read('a.reel')).toMatch(/\ncheck \w+ \w+\n$/);
});

test('a long recording gets its checks as it goes', () => {
  const [box, session] = [scratch(), play('rom snipes')];
  const writer = new ReelWriter(quietContext(), box.path('a.reel'), session);
  while (session.tick < 350) {
    session.step(1);
    writer.afterTick();
  }
  writer.close();
  expect(
    box
      .read('a.reel')
      .match(/^(wait \d+|check)/gm)
      .join(),
  ).toBe(`${'wait 100,check,'.repeat(3)}wait 50,check`);
});

test('a recording stops growing at the longest reel that can be read, and stays whole', () => {
  const [box, session] = [scratch(), play('rom move')];
  const writer = new ReelWriter(quietContext(), box.path('a.reel'), session);
  session.tick = MAX_TICKS;
  writer.flush();
  session.step(1);
  expect(() => writer.flush()).toThrow(/a.reel is as large as a reel may be/);
  expect(box.read('a.reel')).toContain(`\nwait ${MAX_TICKS}\n`);
});

test('places in the file are counted in bytes, in the header too', () => {
  const box = scratch();
  const options = { größe: integerOption('the size', 1, 99, 25) };
  const boot = () => ({ tick() {}, stateful: [], describe: () => 0 });
  const rom = defineRom({ name: 'mine', machine: hp48sx, options, probes: {}, controls: [], boot });
  const { session } = new Playback(parseReel('rom mine', 'a.reel', [rom]), hostOf());
  const writer = new ReelWriter(quietContext(), box.path('a.reel'), session);
  session.step(5);
  writer.close();
  expect(box.read('a.reel')).toMatch(/\nset größe 25\n+wait 5\n/);
});

test('a file that the source reel names is named again from where the recording is', () => {
  const box = scratch({ '.git/HEAD': '' });
  const session = play('rom dos\nset program a.com', { 'a.com': Uint8Array.of(0xc3) });
  new ReelWriter(quietContext(), box.path('new/b.reel'), session, box.path('old/a.reel')).close();
  expect(box.read('new/b.reel')).toContain('\nset program ../old/a.com\n');
});
