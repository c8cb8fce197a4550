import type { Setting } from '../../hardware/rig/options';
import type { Rom } from '../../hardware/rig/rom';

const SEEDS = 1_000_000;

/** A reel's seed has a fixed default, but a person wants a new game each time. Put it first, so that theirs wins. */
export function freshSeed(rom: Rom): Setting[] {
  return rom.options.seed
    ? [{ name: 'seed', text: String(1 + Math.floor(Math.random() * SEEDS)), source: 'seed', isChosen: false }]
    : [];
}
