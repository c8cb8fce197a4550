// Looking inside changes nothing, and misses nothing, whatever bytes are run.
import { expect, test } from 'vitest';
import { seededPick } from '../../engines/random';
import { NEVER_HOT } from '../../hardware/pc/x86/processor';
import { unlessRefused } from '../../hardware/rig/base/input-error';
import { Playback } from '../../hardware/rig/judge/playback';
import { endOfTick } from '../../roms/dos/debug/past';
import { postMortemOf } from '../../roms/dos/debug/post-mortem';
import { profileOf } from '../../roms/dos/debug/profile';
import { Replay } from '../../roms/dos/debug/replay';
import { parseAddress } from '../../roms/dos/symbols/address';
import { randomProgram } from '../dos/random-program';
import { hostWith } from '../dos/support';
import { reelOf } from '../support/rig';

const PROGRAMS = Number(process.env.KEYREEL_DOS_PROGRAMS ?? 24);

/** The demonstration, and random programs. */
function* cases() {
  yield {
    name: 'the demonstration',
    reel: reelOf('rom dos\nwait 3\npress right down\nmark\nwait 3\npress esc\nwait 2'),
    host: hostWith({}),
  };
  for (let seed = 1; seed <= PROGRAMS; seed++) {
    const body = `rom dos\nset program A.COM\nset mhz 1\nset cpu ${[8086, 386, 80186, 386][seed % 4]}\nwait 1\nhold enter\nclick 9 9\nwait 2`;
    const each = { name: `seed ${seed}`, reel: reelOf(body), host: hostWith({ 'A.COM': randomProgram(seed) }) };
    if (unlessRefused(() => playbackOf(each).session.dispose())) yield each;
  }
}

const playbackOf = ({ reel, host }) => new Playback(reel, host, { keepsRefusal: true });

function stateOf(session) {
  const { processor } = session.machine;
  return {
    ...session.digests(),
    ...session.probes(),
    now: processor.now,
    stop: session.stop?.message,
    memory: Buffer.from(processor.memory.bytes).toString('latin1'),
  };
}

function played(each, prepare = () => {}) {
  const playback = playbackOf(each);
  prepare(playback.session.machine.processor);
  playback.runTo();
  return playback.session;
}

test('a profile adds up to the clocks of the run, which it leaves as it is', () => {
  for (const each of cases()) {
    const [plain, first, second] = [played(each), playbackOf(each), playbackOf(each)];
    const ticks = profileOf(first, second, false);
    let last = ticks.next();
    while (!last.done) last = ticks.next();
    expect(stateOf(second.session), each.name).toEqual(stateOf(plain));
    expect(last.value.clocks, each.name).toBe(plain.probes().clocks);
    expect(
      last.value.routines.filter(({ self, total }) => self < 0 || total < self || total > last.value.clocks),
      each.name,
    ).toEqual([]);
    for (const session of [plain, first.session, second.session]) session.dispose();
  }
});

test('translated code counts what the interpreter does, and counting changes nothing', () => {
  const range = { start: 0, end: 0x30000 };
  for (const each of cases()) {
    const plain = played(each);
    const counted = [NEVER_HOT, 2].map((hot) => {
      const session = played(each, (processor) => {
        processor.hot = hot;
        processor.takeCounts(range);
        processor.observe({ counts: true });
      });
      let counts;
      session.machine.processor.takeCounts(range, (found) => {
        counts = Buffer.concat([found.runs, found.taken].map((part) => new Uint8Array(part.slice().buffer)));
      });
      expect(stateOf(session), each.name).toEqual(stateOf(plain));
      session.dispose();
      return counts;
    });
    expect([counted[0].equals(counted[1]), counted[0].some(Boolean)], each.name).toEqual([true, true]);
    plain.dispose();
  }
});

test('steps are the same forward and back, and a tick that has been stepped through or broken off ends as it did', () => {
  for (const each of cases()) {
    const plain = played(each);
    const replay = new Replay(each.reel, each.host, {});
    const { past } = replay;
    const { end, session } = past.timeline;
    postMortemOf(replay.history);
    const last = past.stepsBefore(endOfTick(end), 9);
    const forward = [];
    for (const _ of past.eachStep(1, end, {}, ({ time }) => forward.push(time)));
    expect(
      last.map(({ time }) => time),
      each.name,
    ).toEqual(forward.slice(-9));
    expect(stateOf(session), each.name).toEqual(stateOf(plain));
    if (last.length > 1) {
      expect(past.stepAfter(last[0]).time, each.name).toBe(last[1].time);
      past.standAt(last[0]);
      expect(session.machine.processor.now, each.name).toBe(last[0].time);
    }
    past.seek(end);
    expect(stateOf(session), each.name).toEqual(stateOf(plain));
    replay.dispose();
    plain.dispose();
  }
});

test('any text is an address or is not, and one that is means the same with blanks and in capitals', () => {
  const pick = seededPick(29);
  const pieces = ['ds', 'es', ':', '+', '-', 'bx', 'count', '0x10', '10h', '12', 'b800', '.', '[', ''];
  let addresses = 0;
  for (let round = 0; round < 3000; round++) {
    const parts = Array.from({ length: 1 + pick(5) }, () => pieces[pick(pieces.length)]);
    const address = parseAddress(parts.join(''));
    expect(parseAddress(parts.join(' ').toUpperCase())).toEqual(address);
    if (address) addresses += Number(Number.isInteger(address.displacement));
  }
  expect(addresses).toBeGreaterThan(300);
});
