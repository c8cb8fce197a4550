import type { Session, Snapshot } from '../hardware/rig/run/session';
import { GAMES } from '../roms/list';
import { screenChecksum } from './replay';
import { sceneOf } from './scenes';
import { fold, type Prepared, type Workload } from './workload';

const ROUNDS = 500;

/** `repeat` gives the snapshot to check: restoring it must bring the scene back, although the game has moved on. */
function prepare(repeat: (session: Session, start: Snapshot) => Snapshot): Prepared {
  const scenes = GAMES.map(sceneOf).map((session) => ({ session, start: session.snapshot() }));
  const pass = (): number =>
    scenes.reduce((sum, { session, start }) => {
      let last = start;
      for (let round = 0; round < ROUNDS; round++) last = repeat(session, start);
      session.step(1);
      session.restore(last);
      return fold(sum, screenChecksum(session));
    }, 0);
  return { units: ROUNDS * scenes.length, pass };
}

export const SNAPSHOT_WORKLOADS: readonly Workload[] = [
  {
    name: 'snapshot',
    summary: 'copying the whole state of each game in turn',
    unit: 'snapshots/s',
    prepare: () => prepare((session) => session.snapshot()),
  },
  {
    name: 'restore',
    summary: 'putting such a copy back',
    unit: 'restores/s',
    prepare: () =>
      prepare((session, start) => {
        session.restore(start);
        return start;
      }),
  },
];
