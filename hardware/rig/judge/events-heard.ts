import type { ProbeValue } from '../contract/rom';

const EVENTS_LISTED = 6;

/** The events that an `expect event` may still use up. Expectations at one tick share those before it. */
export class EventsHeard {
  private readonly counts = new Map<string, number>();
  private askedAt?: number;

  hear(event: string, args: readonly ProbeValue[]): void {
    if (this.askedAt !== undefined) this.forget();
    const heard = args.length === 0 ? event : `${event} ${args.join(' ')}`;
    this.counts.set(heard, (this.counts.get(heard) ?? 0) + 1);
  }

  /** Says why it could not, if it could not. */
  take(wanted: string, tick: number): string | undefined {
    if (this.askedAt !== undefined && this.askedAt !== tick) this.forget();
    this.askedAt = tick;
    for (const [heard, count] of this.counts) {
      if (!`${heard.toLowerCase()} `.startsWith(`${wanted} `)) continue;
      if (count > 1) this.counts.set(heard, count - 1);
      else this.counts.delete(heard);
      return undefined;
    }
    const heard = [...this.counts.keys()];
    const listed = heard.slice(-EVENTS_LISTED).join(', ') || 'none';
    return `expected event ${wanted}, actual events: ${heard.length > EVENTS_LISTED ? '..., ' : ''}${listed}`;
  }

  private forget(): void {
    this.counts.clear();
    this.askedAt = undefined;
  }
}
