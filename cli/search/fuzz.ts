// Plays seeded random input, in episodes that all begin anew, until something is found.

import { type Pick, seededPick } from '../../engines/random';
import { InputError } from '../../hardware/rig/base/input-error';
import type { Configuration } from '../../hardware/rig/contract/options';
import type { Rom } from '../../hardware/rig/contract/rom';
import { brokenInvariant } from '../../hardware/rig/judge/judge';
import { actOut } from '../../hardware/rig/judge/playback';
import { type Condition, holds } from '../../hardware/rig/reel/condition';
import { parseStatement } from '../../hardware/rig/reel/statement';
import { splitStatement } from '../../hardware/rig/reel/words';
import { Session, type Snapshot } from '../../hardware/rig/run/session';
import { linesOfMoves, type Move } from './minimize';

export interface FuzzRun {
  readonly rom: Rom;
  readonly configuration: Configuration;
  /** Where an episode begins, if not at the first tick. */
  readonly start?: Snapshot;
  /** The only keys or chords to play. */
  readonly keys?: readonly string[];
  readonly until?: Condition;
  /** An episode's length. By default they differ. */
  readonly ticks?: number;
  /** When to give up, by `performance.now`, however long the episode has left. */
  readonly deadline?: number;
}

export interface Finding {
  readonly kind: 'invariant' | 'crash' | 'refusal' | 'hang' | 'reached' | 'nondeterministic' | 'unlisted-state';
  readonly what: string;
}

export interface Episode {
  readonly finding?: Finding;
  /** As far as the finding. */
  readonly moves: readonly Move[];
  readonly ticks: number;
}

const SHORTEST_EPISODE = 16;
const LONGEST_EPISODE = 8192;
const LONGEST_WAIT = 20;
const MOST_REPEATS = 8;
/** Reading the time costs as much as a tick of some games. */
const TICKS_BETWEEN_CLOCKS = 16;

/** An episode of twice the length is half as likely, so each length gets an equal share of the time, and many seeds are tried. */
function episodeLength(pick: Pick): number {
  let moves = SHORTEST_EPISODE;
  while (moves < LONGEST_EPISODE && pick(2) === 0) moves *= 2;
  return moves;
}

/** Each episode favours its own few controls, which reaches states that an even mix never holds still for. */
export function* randomMoves({ rom, keys: only, ticks }: FuzzRun, pick: Pick): Generator<Move> {
  const everyKey = only ?? rom.machine.keys.map(({ name }) => name);
  const harmless = only ? [{ keys: only }] : rom.controls.filter(({ asks }) => !asks);
  const favoured = harmless.filter((_, at) => at === 0 || pick(2) === 0).flatMap(({ keys }) => keys);
  const strayOdds = favoured.length === 0 ? 1 : [5, 50, 5000][pick(3)];
  const key = (): string => (pick(strayOdds) === 0 ? everyKey[pick(everyKey.length)] : favoured[pick(favoured.length)]);
  for (let left = ticks === undefined ? episodeLength(pick) : Number.POSITIVE_INFINITY; left > 0; left--) {
    const roll = pick(10);
    if (!only && rom.randomStatement && pick(2) === 0) yield { kind: 'other', line: rom.randomStatement(pick) };
    else if (roll < 6) yield { kind: 'press', keys: key(), count: roll === 0 ? 1 + pick(MOST_REPEATS) : 1 };
    else if (roll < 9) yield { kind: 'other', line: `${roll === 6 ? 'hold' : 'release'} ${key()}` };
    else yield { kind: 'wait', count: 1 + pick(LONGEST_WAIT) };
  }
}

export function sessionAtStart({ rom, configuration, start }: FuzzRun): Session {
  const session = new Session(rom, configuration);
  if (start) session.restore(start);
  return session;
}

/** Thrown through a move, which has no other way to end early. */
export const CUT_SHORT: Error = new Error('cut short');

export const isOverdue = ({ deadline }: FuzzRun): boolean => deadline !== undefined && performance.now() > deadline;

/** Says whether it could be played: a program may never be ready for a key. */
export function playMove(move: Move, session: Session, pass?: (ticks: number) => void): boolean {
  const statements = linesOfMoves([move]).flatMap((line) => line.split('\n').map(splitStatement));
  return statements.every(([keyword, rest]) => !actOut(parseStatement(keyword, rest, session.rom), session, pass));
}

function faultIn(session: Session): Finding | undefined {
  const { stop } = session;
  if (stop?.cause === 'input') throw new InputError(stop.message);
  if (stop) return { kind: stop.cause === 'crash' ? 'crash' : 'refusal', what: stop.message };
  const what = brokenInvariant(session);
  return what === undefined ? undefined : { kind: 'invariant', what };
}

/** Invariants are checked after every tick, and the condition after every move. It ends when the game has finished. */
function playEpisode(run: FuzzRun, game: Session, script: Iterable<Move>, moves: Move[]): Finding | undefined {
  const { until, ticks: length = Number.POSITIVE_INFINITY } = run;
  const end = game.tick + length;
  let finding = faultIn(game);
  const pass = (ticks: number): void => {
    for (let left = ticks; left > 0; left--) {
      if (game.tick >= end || (game.tick % TICKS_BETWEEN_CLOCKS === 0 && isOverdue(run))) throw CUT_SHORT;
      game.step(1);
      finding = faultIn(game);
      if (finding) throw CUT_SHORT;
    }
  };
  const isReached = (): boolean => until !== undefined && holds(until, game.program);
  try {
    for (const move of script) {
      if (finding || isReached() || game.tick >= end || game.program.finished?.()) break;
      moves.push(move);
      if (!playMove(move, game, pass) && !game.program.finished?.()) return { kind: 'hang', what: 'taking keys' };
    }
  } catch (error) {
    if (error !== CUT_SHORT) throw error;
  }
  return (
    finding ??
    (until && isReached() ? { kind: 'reached', what: `${until.name} ${until.operator} ${until.value}` } : undefined)
  );
}

export function runEpisode(run: FuzzRun, script: Iterable<Move>): Episode {
  const moves: Move[] = [];
  let session: Session | undefined;
  let finding: Finding | undefined;
  try {
    session = sessionAtStart(run);
    finding = playEpisode(run, session, script, moves);
    // Drawing and describing can crash too.
    session.digests();
    session.machine.picture();
    session.dispose();
  } catch (error) {
    if (session?.stop?.cause === 'input') throw error;
    finding = { kind: 'crash', what: String(error) };
  }
  return { finding, moves, ticks: session ? session.tick - (run.start?.tick ?? 0) : 0 };
}

/** The moves of an episode depend on the seed and its number alone. */
export function episodePick(seed: number, episode: number): Pick {
  return seededPick(seededPick(seed)(2 ** 32) ^ seededPick(-episode)(2 ** 32));
}
