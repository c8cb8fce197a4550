// What a reel's pin is a digest of, for saves and preferences. Reels depend on these, so even the warnings are frozen.
import type { Preferences } from '../../engines/gfpoken/preferences';
import type { Save } from '../../engines/gfpoken/save';
import { indexed, type Json } from '../../hardware/rig/base/json';

const UNSOUND_TRAY = 'the tray and the placed pieces are not the hidden pieces, so the game may be unwinnable';
const PREFERENCE_FLAWS = {
  version: 'expected a line "1" and a line of settings, so the defaults are used',
  count: 'expected 11 settings; missing ones are 0, and others are ignored',
} as const;

export function pinnedSave({ width, height, player, marks, hidden, tray, warning }: Save): Json {
  const layers = { player: indexed(player), marks: indexed(marks), hidden: indexed(hidden) };
  return { width, height, ...layers, tray, warning: warning && UNSOUND_TRAY };
}

export function pinnedPreferences({ width, height, density, fuzz, weights, flaw }: Preferences): Json {
  return { width, height, density, fuzz, weights, warning: flaw && PREFERENCE_FLAWS[flaw] };
}
