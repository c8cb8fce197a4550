// The pictures that a screen shows within a tick. A tick runs at once, so a player spreads them over the time until the next.
import type { Picture } from '../contract/picture';
import type { Session } from '../run/session';

interface Refresh {
  /** How much of the tick had gone by. */
  readonly share: number;
  readonly picture: Picture;
}

export class Refreshes {
  /** Those of the latest tick, after the last of the tick before. */
  private readonly taken: Refresh[] = [];
  /** To be drawn over, since new pixels for each would be megabytes of garbage a second. */
  private readonly spares: Picture[] = [];
  private after?: { readonly session: Session; readonly tick: number };

  /** Calls `run`, which plays the ticks that are due. Several at once are too quick for their refreshes to be seen. */
  watch(session: Session, due: number, run: () => void): void {
    const { machine } = session;
    if (due !== 1 || !machine.watchRefreshes) {
      run();
      return;
    }
    const last = this.isAt(session) ? this.taken.pop() : undefined;
    this.forget();
    machine.watchRefreshes((share) => this.taken.push({ share, picture: machine.picture(this.spares.pop()) }));
    try {
      run();
    } finally {
      machine.watchRefreshes();
    }
    // It stays on the screen until this tick's first refresh.
    if (last && this.taken.length > 0) this.taken.unshift({ share: 0, picture: last.picture });
    this.after = { session, tick: session.tick };
  }

  /** The picture for this share of the time until the next tick. With none, the tick's own is the one to show. */
  pictureAt(session: Session, share: number): Picture | undefined {
    if (!this.isAt(session)) return undefined;
    return (this.taken.findLast((refresh) => refresh.share <= share) ?? this.taken.at(0))?.picture;
  }

  /** For when the clock stops. */
  forget(): void {
    for (const { picture } of this.taken.splice(0)) this.spares.push(picture);
  }

  private isAt(session: Session): boolean {
    return this.after?.session === session && this.after.tick === session.tick;
  }
}
