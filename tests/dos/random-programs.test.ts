// Whatever bytes are run, the run goes on or is refused: it neither crashes nor hangs, and stays on its drive.
import { expect, test } from 'vitest';
import { InputError } from '../../hardware/rig/base/input-error';
import { Playback } from '../../hardware/rig/judge/playback';
import { reelOf } from '../support/rig';
import { randomProgram } from './random-program';
import { hostWith } from './support';

const PROGRAMS = Number(process.env.KEYREEL_DOS_PROGRAMS ?? 100);

test('random programs run or are refused, and ask the host for nothing outside the drive', () => {
  let ticks = 0;
  for (let seed = 1; seed <= PROGRAMS; seed++) {
    const host = hostWith({ 'c/A.COM': randomProgram(seed), 'c/sub/b': 'inside', secret: 'outside' });
    const inner = host.folder('c');
    const watched = (act) => (place, pattern) => {
      expect(['', 'A.COM', 'sub', 'sub/b']).toContain(place.join('/'));
      return act(place, pattern);
    };
    const folder = () => ({ ...inner, list: watched(inner.list), read: watched(inner.read) });
    const body = `rom dos\nset program c/A.COM\nset cpu ${[8086, 386, 80186, 386][seed % 4]}\nhold enter\nclick 9 9\nwait 8`;
    let playback;
    try {
      playback = new Playback(reelOf(body), { ...host, folder });
      playback.runTo();
    } catch (error) {
      if (!(error instanceof InputError)) throw new Error(`seed ${seed}`, { cause: error.cause ?? error });
    }
    if (!playback) continue;
    const { session } = playback;
    ticks += session.tick;
    session.snapshot();
    session.digests();
    expect(Object.values(session.probes()).every(Number.isInteger)).toBe(true);
    session.dispose();
  }
  expect(ticks).toBeGreaterThan(2 * PROGRAMS);
});
