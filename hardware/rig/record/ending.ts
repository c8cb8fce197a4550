// Where a reel's last check goes. A user's program may still be at work when the input ends, so it is run ahead, to where
// it has ended or has stopped changing what it shows and writes.

import type { Digests } from '../base/digest';
import { ticksPerSecond } from '../contract/machine';
import type { Ending } from '../contract/own-statement';
import type { Program } from '../contract/rom';
import type { Stop } from '../contract/stop';
import { waitUntilLine } from '../reel/write';
import type { Session } from '../run/session';

export interface LastCheck {
  /** From now. */
  readonly ticks: number;
  /** The statements that lead there. */
  readonly waits: readonly string[];
  readonly digests: Digests;
  /** What lies ahead instead of an end, if the program crashes. */
  readonly crash?: { readonly tick: number; readonly stop: Stop };
  /** Whether it never ended, wanted a key or changed anything for as long as it was watched. */
  readonly isUnfinished?: boolean;
}

interface Lookahead {
  /** How far ahead it is known to stay as it is. */
  readonly ticks: number;
  /** The tick of the last change, or 0 if the changes never end. */
  readonly stillFrom: number;
  /** The latest condition of rest, and the tick at which it first held. */
  readonly rest?: { readonly condition: string; readonly from: number };
  readonly isUnfinished?: boolean;
}

/** A program is still once it has changed nothing for this share of the horizon. */
const STILL_SHARE = 0.25;
/** The room that a plain wait leaves for a slower build. */
const TIMES_SLOWER = 10;

function lookAhead(session: Session, { restingOn, horizon }: Ending<Program>): Lookahead {
  const { program } = session;
  const changedAt = { game: 0, either: 0 };
  let ticks = 0;
  let before = session.digests();
  let rest: Lookahead['rest'];
  const isStillSince = (tick: number): boolean => ticks - tick >= STILL_SHARE * horizon(program);
  while (!session.stop) {
    const condition = restingOn(program);
    if (condition !== undefined && condition !== rest?.condition) rest = { condition, from: ticks };
    if (ticks >= horizon(program)) break;
    session.step(1);
    ticks++;
    const now = session.digests();
    if (now.game !== before.game) changedAt.game = ticks;
    if (now.game !== before.game || now.screen !== before.screen) changedAt.either = ticks;
    before = now;
  }
  // A picture that never stands still, as with a clock on show, leaves the state to go by.
  const stillFrom = [changedAt.either, changedAt.game].find(isStillSince) ?? 0;
  const seen = horizon(program) === 0 ? Number.POSITIVE_INFINITY : ticks;
  return { ticks: seen, stillFrom, rest, isUnfinished: !rest && changedAt.either === 0 };
}

/** Runs on from now to the place for the check. */
function goThere(
  session: Session,
  ending: Ending<Program>,
  { ticks: seen, stillFrom, rest, isUnfinished }: Lookahead,
  version?: number,
): LastCheck {
  const isAtFirstRest = rest !== undefined && rest.from >= stillFrom;
  const ticks = isAtFirstRest ? rest.from : Math.min(TIMES_SLOWER * stillFrom, seen);
  session.step(ticks);
  const condition = ending.restingOn(session.program);
  const waits = isAtFirstRest || ticks === 0 ? [] : [`wait ${ticks}`];
  if (condition) waits.push(waitUntilLine(condition, isAtFirstRest ? ticks / ticksPerSecond(session.rom.machine) : 0));
  return { ticks, waits, digests: session.digests(version), isUnfinished };
}

/** The session is left as it was. */
export function lastCheckOf(session: Session, version?: number): LastCheck {
  const { rom, program } = session;
  const { ending } = rom;
  if (!ending || session.stop) return { ticks: 0, waits: [], digests: session.digests(version) };
  const here: Lookahead = { ticks: 0, stillFrom: 0 };
  if (ending.horizon(program) === 0) return goThere(session, ending, here, version);
  const { ahead, stop, tick } = session.tryOut(() => ({
    ahead: lookAhead(session, ending),
    stop: session.stop,
    tick: session.tick,
  }));
  const last = session.tryOut(() => goThere(session, ending, stop ? here : ahead, version));
  return stop?.cause === 'crash' ? { ...last, crash: { tick, stop } } : last;
}
