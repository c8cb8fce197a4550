// The page plays a reel through before it shows it, and must not freeze for long, so it has a limit of its own.
import { InputError } from '../../../hardware/rig/base/input-error';
import { grouped } from '../../../hardware/rig/base/text';
import type { Host } from '../../../hardware/rig/contract/host';
import type { Rom } from '../../../hardware/rig/contract/rom';
import { placeOf } from '../../../hardware/rig/reel/origin';
import { parseReel, type Reel } from '../../../hardware/rig/reel/parse';
import { ticksOf } from '../../../hardware/rig/reel/statement';

export const MOST_TICKS = 5_000_000;

export function tooLong(place: string): InputError {
  return new InputError(
    `${place}: the page plays ${grouped(MOST_TICKS)} ticks at most; "keyreel test" can run a longer reel`,
  );
}

/** A `wait until` seldom takes all of its time, so only playing can tell whether those make a reel too long. */
export function refuseLongReel(reel: Reel): void {
  let ticks = 0;
  for (const step of reel.ticks > MOST_TICKS ? reel.steps : []) {
    const { statement } = step;
    if (statement.kind !== 'until') ticks += ticksOf(statement);
    if (ticks > MOST_TICKS) throw tooLong(placeOf(reel.name, step));
  }
}

export function readReel(text: string, name: string, roms: readonly Rom[], host: Host): Reel {
  const reel = parseReel(text, name, roms, { host, maxTicks: Number.POSITIVE_INFINITY });
  refuseLongReel(reel);
  return reel;
}
