import type { ProbeValue } from '../contract/rom';

/** Something that a game reported. Its tick is the one that it happened in, from 1, or 0 at the start. */
export interface GameEvent {
  readonly tick: number;
  readonly event: string;
  readonly args: readonly ProbeValue[];
}

/** Newest first. Moments share the events that they have in common. */
export interface EventTrail {
  readonly latest: GameEvent;
  readonly earlier?: EventTrail;
  readonly length: number;
}

const MOST_KEPT = 100_000;

/** The events of a run. A long one forgets its oldest, so that memory stays flat. */
export class EventLog {
  trail?: EventTrail;

  readonly hear = (event: string, args: readonly ProbeValue[], tick: number): void => {
    if (this.trail?.length === 2 * MOST_KEPT) {
      const kept = this.list();
      this.trail = undefined;
      for (const old of kept) this.add(old);
    }
    this.add({ tick, event, args });
  };

  /** Oldest first. */
  list(most: number = MOST_KEPT): GameEvent[] {
    const events: GameEvent[] = [];
    for (let link = this.trail; link && events.length < most; link = link.earlier) events.push(link.latest);
    return events.reverse();
  }

  private add(latest: GameEvent): void {
    this.trail = { latest, earlier: this.trail, length: (this.trail?.length ?? 0) + 1 };
  }
}
