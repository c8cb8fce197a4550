import { closeSync, ftruncateSync, openSync, writeSync } from 'node:fs';
import { Recorder } from '../hardware/rig/recorder';
import type { Session } from '../hardware/rig/session';
import { attempt, writeFile } from './files';

/** Records a session to a file that is a whole reel after every `flush`, so that a killed process loses only the rest. */
export class ReelWriter {
  private readonly recorder: Recorder;
  private readonly descriptor: number;
  private settledBytes: number;
  private tailBytes = 0;

  constructor(
    private readonly path: string,
    session: Session,
  ) {
    this.recorder = new Recorder(session);
    const header = this.recorder.takeSettled();
    writeFile(path, header);
    this.settledBytes = Buffer.byteLength(header);
    this.descriptor = attempt('write', path, () => openSync(path, 'r+'));
  }

  afterTick(): void {
    this.recorder.afterTick();
  }

  /** The new text covers all of the old tail in one write, with blank lines if it is shorter. */
  flush(): void {
    const [settled, tail] = [this.recorder.takeSettled(), this.recorder.tail()].map((text) => Buffer.from(text));
    const padding = Buffer.alloc(Math.max(0, this.tailBytes - settled.length - tail.length), '\n');
    const bytes = Buffer.concat([settled, tail, padding]);
    attempt('write', this.path, () => {
      try {
        for (let done = 0; done < bytes.length; )
          done += writeSync(this.descriptor, bytes, done, undefined, this.settledBytes + done);
        this.settledBytes += settled.length;
        this.tailBytes = tail.length;
      } catch (error) {
        // On a full disk, what was settled before is still a good reel.
        this.tailBytes = 0;
        throw error;
      } finally {
        ftruncateSync(this.descriptor, this.settledBytes + this.tailBytes);
      }
    });
  }

  close(): void {
    this.flush();
    closeSync(this.descriptor);
  }
}
