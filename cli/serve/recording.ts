// A server's recording. If it cannot go on, it stops as a reel that still replays, and the game goes on without it.

import { statSync } from 'node:fs';
import { InputError } from '../../hardware/rig/base/input-error';
import { MAX_FILE_BYTES, MAX_TICKS } from '../../hardware/rig/base/limits';
import type { Session } from '../../hardware/rig/run/session';
import type { Context } from '../host/context';
import { attempt } from '../host/system';
import { ReelWriter } from '../reels/reel-writer';

const TICKS_BETWEEN_FLUSHES = 4;
/** More than twelve clients can add between two flushes. */
const HEADROOM_BYTES: number = 64 * 1024;

export class Recording {
  isCutShort = false;
  private readonly writer: ReelWriter;

  constructor(
    context: Context,
    private readonly path: string,
    private readonly session: Session,
    private readonly log: (line: string) => void,
    private readonly mostBytes: number = MAX_FILE_BYTES,
  ) {
    this.writer = new ReelWriter(context, path, session);
  }

  afterTick(): void {
    const { writer, path } = this;
    this.unlessCutShort(() => {
      writer.afterTick();
      if (this.session.tick % TICKS_BETWEEN_FLUSHES !== 0) return;
      writer.flush();
      const { size } = attempt('write', path, () => statSync(path));
      if (size + HEADROOM_BYTES > this.mostBytes || this.session.tick >= MAX_TICKS)
        throw new InputError(`${path} is as large as a reel may be`);
    });
  }

  close(): void {
    this.unlessCutShort(() => this.writer.close());
  }

  private unlessCutShort(write: () => void): void {
    try {
      if (!this.isCutShort) write();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.isCutShort = true;
      this.session.onInput = undefined;
      this.log(`tick ${this.session.tick}: the recording stops here: ${error.message}`);
    }
  }
}
