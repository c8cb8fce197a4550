// Goals, assists and shots on goal, by period. The original kept none of this, and the game never reads it.
import { Call, NOBODY, PERIODS, SKATER_SLOTS, Team } from './codes';
import type { MatchView } from './match';
import { flyShots } from './shots';

/** A count for each period. */
export interface Tally {
  readonly goals: number[];
  readonly assists: number[];
  readonly shots: number[];
}

export interface Sheet {
  readonly klingons: Tally;
  readonly orions: Tally;
  /** By slot. */
  readonly skaters: Tally[];
}

function emptyTally(): Tally {
  const zeros = (): number[] => new Array<number>(PERIODS).fill(0);
  return { goals: zeros(), assists: zeros(), shots: zeros() };
}

function emptySheet(): Sheet {
  return { klingons: emptyTally(), orions: emptyTally(), skaters: Array.from({ length: SKATER_SLOTS }, emptyTally) };
}

export function total(counts: readonly number[]): number {
  return counts.reduce((sum, count) => sum + count, 0);
}

/** A shot is on goal if it would score when left alone. A goal that came about in any other way counts as one too. */
export class BoxScore {
  readonly state = {
    sheet: emptySheet(),
    /** The slot that took the latest shot if that was on goal, and otherwise `NOBODY`. */
    threat: NOBODY as number,
  };

  constructor(private readonly match: MatchView) {}

  /** Call at the end of the tick that made the call, when a puck that was shot has yet to move. */
  hear(call: Call, first: number, second: number, third: number): void {
    if (call === Call.shot || call === Call.faceoff_win) this.judgeShot(first);
    else if (call === Call.goal) this.countGoal(first, second, third);
    else if (call === Call.drop) this.state.threat = NOBODY;
    else if (call === Call.join && first < SKATER_SLOTS) this.state.sheet.skaters[first] = emptyTally();
  }

  reset(): void {
    this.state.sheet = emptySheet();
  }

  private judgeShot(slot: number): void {
    const { puck, world, ships } = this.match;
    const [{ goal }] = flyShots([puck], world.persec);
    const isOnGoal = goal === ships[slot].team;
    this.state.threat = isOnGoal ? slot : NOBODY;
    if (isOnGoal) this.count('shots', goal, slot);
  }

  private countGoal(team: Team, scorer: number, helper: number): void {
    if (scorer === NOBODY || scorer !== this.state.threat) this.count('shots', team, scorer);
    this.count('goals', team, scorer);
    if (helper !== NOBODY) this.count('assists', team, helper);
  }

  private count(what: keyof Tally, team: Team, slot: number): void {
    const { klingons, orions, skaters } = this.state.sheet;
    const period = this.match.world.period - 1;
    (team === Team.klingon ? klingons : orions)[what][period]++;
    if (slot !== NOBODY) skaters[slot][what][period]++;
  }
}
