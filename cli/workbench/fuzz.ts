// Plays seeded random input, in episodes from a fresh start, until something is found.
import { type Pick, seededPick } from '../../engines/random';
import { brokenInvariant } from '../../hardware/rig/judge';
import type { Configuration } from '../../hardware/rig/options';
import { actOut } from '../../hardware/rig/playback';
import { type Condition, holds } from '../../hardware/rig/reel/condition';
import { STATEMENTS } from '../../hardware/rig/reel/statement';
import { splitStatement } from '../../hardware/rig/reel/words';
import type { Rom } from '../../hardware/rig/rom';
import { Session } from '../../hardware/rig/session';
import { linesOfMoves, type Move } from './minimize';

export interface Hunt {
  readonly rom: Rom;
  readonly configuration: Configuration;
  readonly until?: Condition;
}

export interface Finding {
  readonly kind: 'invariant' | 'crash' | 'reached';
  readonly what: string;
}

export interface Episode {
  readonly finding?: Finding;
  /** As far as the finding. */
  readonly moves: readonly Move[];
  readonly ticks: number;
}

/** Episodes differ in length, from 16 moves up to 16 times two to this power. */
const LENGTH_DOUBLINGS = 10;
const SHORTEST_EPISODE = 16;
const LONGEST_WAIT = 20;
const MOST_REPEATS = 8;

/** Each episode favours its own few controls, which reaches states that an even mix never holds still for. */
export function* randomMoves(rom: Rom, pick: Pick): Generator<Move> {
  const everyKey = rom.machine.keys.map(({ name }) => name);
  const favoured = rom.controls.filter((_, at) => at === 0 || pick(2) === 0).flatMap(({ keys }) => keys);
  const strayOdds = favoured.length === 0 ? 1 : [5, 50, 5000][pick(3)];
  const key = (): string => (pick(strayOdds) === 0 ? everyKey[pick(everyKey.length)] : favoured[pick(favoured.length)]);
  for (let left = SHORTEST_EPISODE << pick(LENGTH_DOUBLINGS); left > 0; left--) {
    const roll = pick(10);
    if (rom.randomStatement && pick(2) === 0) yield { kind: 'other', line: rom.randomStatement(pick) };
    else if (roll < 6) yield { kind: 'press', keys: key(), count: roll === 0 ? 1 + pick(MOST_REPEATS) : 1 };
    else if (roll < 9) yield { kind: 'other', line: `${roll === 6 ? 'hold' : 'release'} ${key()}` };
    else yield { kind: 'wait', count: 1 + pick(LONGEST_WAIT) };
  }
}

/** Invariants are checked after every tick, and the condition after every move. */
export function runEpisode({ rom, configuration, until }: Hunt, script: Iterable<Move>): Episode {
  const session = new Session(rom, configuration);
  const moves: Move[] = [];
  let finding: Finding | undefined;
  const pass = (ticks: number): void => {
    for (let left = ticks; left > 0 && !finding; left--) {
      session.step(1);
      const what = brokenInvariant(session);
      if (what !== undefined) finding = { kind: 'invariant', what };
    }
  };
  const isReached = (): boolean => until !== undefined && holds(until, session.program);
  try {
    for (const move of script) {
      if (finding || isReached()) break;
      moves.push(move);
      for (const [keyword, rest] of linesOfMoves([move])
        .flatMap((line) => line.split('\n'))
        .map(splitStatement)) {
        actOut(STATEMENTS[keyword](rest, rom), session, pass);
      }
    }
    if (!finding && isReached())
      finding = { kind: 'reached', what: `${until?.name} ${until?.operator} ${until?.value}` };
    // Drawing and describing can crash too.
    session.digests();
    session.machine.picture();
    session.dispose();
  } catch (error) {
    finding = { kind: 'crash', what: String(error) };
  }
  return { finding, moves, ticks: session.tick };
}

/** The moves of an episode depend on the seed and its number alone. */
export function episodePick(seed: number, episode: number): Pick {
  return seededPick(seededPick(seed)(2 ** 32) ^ seededPick(-episode)(2 ** 32));
}
