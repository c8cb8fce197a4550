// Holds a ROM to the two things that replays and timelines rest on: the same input gives the same game, and a snapshot
// holds all of it.

import type { Pick } from '../../engines/random';
import { digest } from '../../hardware/rig/base/digest';
import type { Session, Snapshot } from '../../hardware/rig/run/session';
import { differingFields } from '../reports/fields';
import { CUT_SHORT, type Episode, type Finding, type FuzzRun, isOverdue, playMove, sessionAtStart } from './fuzz';
import type { Move } from './minimize';

/** Taken after a move. */
interface Sample {
  readonly tick: number;
  readonly state: string;
  readonly screen: string;
}

const MOST_MOVES = 256;

function sampleOf(session: Session): Sample {
  return { tick: session.tick, state: session.state(), screen: digest(session.machine.visible()) };
}

function whatDiffers(one: Sample, other: Sample): string | undefined {
  if (one.state === other.state)
    return one.screen === other.screen && one.tick === other.tick ? undefined : 'the picture differs';
  const [field] = differingFields(JSON.parse(one.state), JSON.parse(other.state));
  return field
    ? `${field.path} is ${JSON.stringify(field.here)} and then ${JSON.stringify(field.there)}`
    : 'the order of its fields differs';
}

function playInTime(run: FuzzRun, move: Move, session: Session): void {
  playMove(move, session, (ticks) => {
    if (isOverdue(run)) throw CUT_SHORT;
    session.step(ticks);
  });
}

/** Plays on from just before move `from`, and gives the first sample that is not as it was. */
function replay(
  run: FuzzRun,
  session: Session,
  moves: readonly Move[],
  samples: readonly Sample[],
  from: number,
): { count: number; what: string } | undefined {
  for (let count = from; count <= moves.length; count++) {
    if (count > from) playInTime(run, moves[count - 1], session);
    const what = whatDiffers(samples[count], sampleOf(session));
    if (what) return { count, what: `at tick ${samples[count].tick}, ${what}` };
  }
  return undefined;
}

/** An episode with a finding, if there is one. */
export function audit(run: FuzzRun, played: readonly Move[], pick: Pick): Episode | undefined {
  const moves = played.slice(0, MOST_MOVES);
  const sessions = [0, 1, 2].map(() => sessionAtStart(run));
  const [first, second, third] = sessions;
  const from = pick(moves.length + 1);
  const samples = [sampleOf(first)];
  const found = (kind: Finding['kind'], lead: string, miss: ReturnType<typeof replay>): Episode | undefined =>
    miss && {
      finding: { kind, what: `${lead}, ${miss.what}` },
      moves: moves.slice(0, miss.count),
      ticks: samples[miss.count].tick,
    };
  const restored = (session: Session, snapshot: Snapshot): Episode | undefined => {
    session.restore(snapshot);
    return found(
      'unlisted-state',
      `after a snapshot of tick ${snapshot.tick} is restored`,
      replay(run, session, moves, samples, from),
    );
  };
  try {
    let snapshot = first.snapshot();
    for (const move of moves) {
      playInTime(run, move, first);
      if (samples.push(sampleOf(first)) === from + 1) snapshot = first.snapshot();
    }
    return (
      found('nondeterministic', 'in two runs of the same input', replay(run, second, moves, samples, 0)) ??
      restored(third, snapshot) ??
      restored(first, snapshot)
    );
  } catch (error) {
    if (error === CUT_SHORT) return undefined;
    return { finding: { kind: 'crash', what: String(error) }, moves, ticks: first.tick };
  } finally {
    for (const session of sessions) session.dispose();
  }
}
