import { InputError } from '../hardware/rig/base/input-error';
import type { Host } from '../hardware/rig/contract/host';
import { ticksPerSecond } from '../hardware/rig/contract/machine';
import { Playback } from '../hardware/rig/judge/playback';
import type { Reel } from '../hardware/rig/reel/parse';
import { isAction } from '../hardware/rig/reel/statement';
import type { Session } from '../hardware/rig/run/session';
import type { Prepared } from './workload';

export function screenChecksum(session: Session): number {
  return Number.parseInt(session.digests().screen.slice(0, 8), 16);
}

/** A whole replay, from boot to the last tick. The reel is parsed beforehand, and its expectations are left out. */
export function prepareReplay(
  reel: Reel,
  host: Host,
  checksum: (session: Session) => number = screenChecksum,
): Prepared {
  const steps = [...reel.steps].filter(({ statement }) => isAction(statement));
  const parsed = { ...reel, steps };
  let ticks = 0;
  const pass = (): number => {
    const playback = new Playback(parsed, host);
    playback.runTo();
    const { session } = playback;
    if (session.stop) throw new InputError(`${playback.place}: ${session.stop.message}, so it cannot be timed`);
    const sum = checksum(session);
    ticks = session.tick;
    session.dispose();
    return sum;
  };
  pass();
  return { units: ticks, pass, realTime: ticksPerSecond(reel.rom.machine) };
}
