// Games a little way into play, for the benchmarks of the rig itself.
import { NO_FILES } from '../hardware/rig/host';
import { Playback } from '../hardware/rig/playback';
import { parseReel } from '../hardware/rig/reel/parse';
import type { Rom } from '../hardware/rig/rom';
import type { Session } from '../hardware/rig/session';

/** The ROM as a player starts it, 100 ticks after the keys of its first control. */
export function sceneOf(rom: Rom): Session {
  const settings = Object.entries(rom.liveSettings ?? {}).map(([name, value]) => `set ${name} ${value}`);
  const text = [`rom ${rom.name}`, ...settings, `press ${rom.controls[0].keys.join(' ')}`, 'wait 100'].join('\n');
  const playback = new Playback(parseReel(text, rom.name, [rom]), NO_FILES);
  playback.runTo();
  return playback.session;
}
