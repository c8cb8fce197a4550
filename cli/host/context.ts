// All that one run of a command keeps. No module keeps anything, so a process can run one command after another.

import type { Rom } from '../../hardware/rig/contract/rom';
import { Inputs } from './inputs';
import { Output } from './output';
import { Status } from './status';
import type { Stream } from './streams';
import { STDERR, STDOUT, StandardStream } from './streams';

export class Context {
  readonly inputs: Inputs = new Inputs();
  readonly output: Output;
  readonly status: Status;
  /** The module that each of the user's own ROMs came from. */
  readonly romModules: Map<Rom, string> = new Map();

  constructor(
    stdout: Stream = new StandardStream(STDOUT),
    stderr: Stream = new StandardStream(STDERR),
    /** By `performance.now`, which starts with the process. */
    readonly startedAt: number = 0,
  ) {
    this.output = new Output(stdout, stderr);
    this.status = new Status(this.output);
  }
}
