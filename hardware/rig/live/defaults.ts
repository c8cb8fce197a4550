import type { Setting } from '../contract/options';
import type { Rom } from '../contract/rom';

const SEEDS = 1_000_000;

/** What a live game starts from, before the person's own settings. A reel's seed is fixed, but a person wants a new game: `chance` is from 0 up to 1. */
export function liveDefaults(rom: Rom, chance: number, chosen: readonly Setting[]): Setting[] {
  const texts = Object.fromEntries(chosen.map(({ name, text }) => [name, text]));
  const suited = Object.entries(rom.options).flatMap(([name, { live }]) =>
    live?.(texts) ? [[name, live(texts)]] : [],
  );
  const seed = rom.options.seed ? { seed: String(1 + Math.floor(chance * SEEDS)) } : {};
  return Object.entries<string>({ ...seed, ...rom.liveSettings, ...Object.fromEntries(suited) }).map(
    ([name, text]) => ({
      name,
      text,
      source: rom.name,
      isChosen: false,
    }),
  );
}
