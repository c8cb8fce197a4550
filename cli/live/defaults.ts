import type { Setting } from '../../hardware/rig/options';
import type { Rom } from '../../hardware/rig/rom';

const SEEDS = 1_000_000;

/** What a live game starts from, before the person's own settings. A reel's seed is fixed, but a person wants a new game. */
export function liveDefaults(rom: Rom): Setting[] {
  const seed = rom.options.seed ? { seed: String(1 + Math.floor(Math.random() * SEEDS)) } : {};
  return Object.entries({ ...seed, ...rom.liveSettings }).map(([name, text]) => ({
    name,
    text,
    source: rom.name,
    isChosen: false,
  }));
}
