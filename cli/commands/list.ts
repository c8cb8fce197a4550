import type { Command } from 'commander';

type Loader = () => Promise<(program: Command) => void>;

const COMMANDS: Readonly<Record<string, Loader>> = {
  run: async () => (await import('./run')).addRun,
  test: async () => (await import('./test')).addTest,
  stamp: async () => (await import('./stamp')).addStamp,
  play: async () => (await import('./play')).addPlay,
  web: async () => (await import('./web')).addWeb,
  fuzz: async () => (await import('./fuzz')).addFuzz,
  shrink: async () => (await import('./shrink')).addShrink,
  roms: async () => (await import('./roms')).addRoms,
  bench: async () => (await import('./bench')).addBench,
  move: async () => (await import('../games/move/commands')).addMove,
  gfpoken: async () => (await import('../games/gfpoken/commands')).addGfpoken,
  puck: async () => (await import('../games/puck/commands')).addPuck,
  snipes: async () => (await import('../games/snipes/commands')).addSnipes,
};

/** Loading every command slows the start, so only the help and a misspelt name do that. */
export function commandsFor(firstWord: string): Loader[] {
  if (firstWord === '--version') return [];
  return Object.hasOwn(COMMANDS, firstWord) ? [COMMANDS[firstWord]] : Object.values(COMMANDS);
}
