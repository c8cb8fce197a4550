import { closeSync, ftruncateSync, openSync, writeSync } from 'node:fs';
import { InputError } from '../../hardware/rig/base/input-error';
import { MAX_FILE_BYTES, MAX_TICKS } from '../../hardware/rig/base/limits';
import { Recorder } from '../../hardware/rig/record/recorder';
import type { Session } from '../../hardware/rig/run/session';
import type { Context } from '../host/context';
import { besideReel, STANDARD_STREAM } from '../host/paths';
import { REEL, writeFile } from '../host/safe-write';
import { attempt } from '../host/system';
import { nameInNewReel } from './reach';

/** Records a session to a file that is a whole reel after every `flush`, so that a killed process loses only the rest. */
export class ReelWriter {
  private readonly recorder: Recorder;
  private readonly descriptor: number;
  private settledBytes: number;
  private tailBytes = 0;

  constructor(
    context: Context,
    private readonly path: string,
    private readonly session: Session,
    /** The reel from which the session's files were named. By default they are from the working folder. */
    source = '.',
  ) {
    if (path === STANDARD_STREAM)
      throw new InputError('--record needs a file, since it is rewritten as the game goes on');
    this.recorder = new Recorder(session, (name) => nameInNewReel(context, path, besideReel(source, name)));
    const header = this.recorder.takeSettled();
    writeFile(context, path, header, REEL);
    this.settledBytes = Buffer.byteLength(header);
    this.descriptor = attempt('write', path, () => openSync(path, 'r+'));
  }

  afterTick(): void {
    this.recorder.afterTick();
  }

  /** Gives a function that takes the recording back to this moment. Put the session back first. */
  bookmark(): () => void {
    this.flush();
    const rewind = this.recorder.bookmark();
    const length = this.settledBytes;
    return () => {
      rewind();
      this.tailBytes += this.settledBytes - length;
      this.settledBytes = length;
      this.flush();
    };
  }

  /** The new text covers all of the old tail in one write, with blank lines if it is shorter. */
  flush(tailText: string = this.recorder.tail()): void {
    const [settled, tail] = [this.recorder.takeSettled(), tailText].map((text) => Buffer.from(text));
    const padding = Buffer.alloc(Math.max(0, this.tailBytes - settled.length - tail.length), '\n');
    const bytes = Buffer.concat([settled, tail, padding]);
    if (this.settledBytes + bytes.length > MAX_FILE_BYTES || this.session.tick > MAX_TICKS)
      throw new InputError(`${this.path} is as large as a reel may be`);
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
    this.flush(this.recorder.finish());
    closeSync(this.descriptor);
  }
}
