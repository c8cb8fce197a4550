// Loaded first into each build's process by `paired-bench.ts`. Every release reads the time from `performance.now` between
// passes, so that is where it is given processor time and made to wait for its turn.
import { readSync, writeSync } from 'node:fs';

const TURN_MS = 10;
/** The pipe after the three standard ones. A byte out asks for a turn, and a byte in grants it. */
const TURNS = 3;

let turnEnds = 0;

performance.now = (): number => {
  const { user, system } = process.cpuUsage();
  const now = (user + system) / 1000;
  if (now < turnEnds) return now;
  turnEnds = now + TURN_MS;
  writeSync(TURNS, '.');
  readSync(TURNS, Buffer.alloc(1));
  return now;
};
