// Games a little way into play, for the benchmarks of the rig itself.
import { NO_FILES } from '../hardware/rig/contract/host';
import type { Rom } from '../hardware/rig/contract/rom';
import { Playback } from '../hardware/rig/judge/playback';
import { parseReel } from '../hardware/rig/reel/parse';
import type { Session } from '../hardware/rig/run/session';

/** The checksums depend on these, so they do not follow the players' defaults. */
const SETTINGS: Readonly<Record<string, readonly string[]>> = { puck: ['set bots 6'] };

/** The ROM 100 ticks after the keys of its first control that is on the keyboard. */
export function sceneOf(rom: Rom): Session {
  const settings = SETTINGS[rom.name] ?? [];
  const keys = rom.controls.find((control) => !control.keys[0].endsWith('button'))?.keys ?? [];
  const text = [`rom ${rom.name}`, ...settings, `press ${keys.join(' ')}`, 'wait 100'].join('\n');
  const playback = new Playback(parseReel(text, rom.name, [rom]), NO_FILES);
  playback.runTo();
  return playback.session;
}
