/** After a stall, the game goes on from where it was instead of racing to catch up. */
const LONGEST_CATCH_UP_MS = 250;

/** Turns the wall clock into ticks. The remainder is carried, so there is no drift. */
export class Pacer {
  private last?: number;
  private owed = 0;

  constructor(public ticksPerSecond: number) {}

  /** How much of the time from the last tick to the next has gone by. */
  get share(): number {
    return this.owed;
  }

  due(now: number): number {
    this.owed += (Math.min(now - (this.last ?? now), LONGEST_CATCH_UP_MS) * this.ticksPerSecond) / 1000;
    this.last = now;
    const ticks = Math.floor(this.owed);
    this.owed -= ticks;
    return ticks;
  }
}
