import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { newReadings, type Readings } from '../reels/readings';
import type { Grid } from '../reports/grid';
import { commandLine, type Invocation, setFlags } from '../reports/next-step';
import type { ReelResult } from '../reports/result';

const NO_READINGS: Readings = newReadings();
const NOTHING: readonly never[] = [];

/** A result that is small enough for many thousands to be kept until the report: its failures are packed. */
export class KeptResult implements ReelResult {
  readonly path: string;
  readonly name: string;
  readonly each?: string;
  readonly status: ReelResult['status'];
  readonly cause: ReelResult['cause'];
  readonly ticks: number;
  readonly seconds: number;
  readonly error?: string;
  readonly isFault?: boolean;
  readonly warnings: readonly string[];
  readonly checksNothing?: boolean;
  readonly gainsByRaising?: boolean;
  readonly frames: ReelResult['frames'] = NOTHING;
  readonly readings: Readings = NO_READINGS;
  /** A string, since a small buffer would hold on to the large one that it was cut from. */
  private readonly packed?: string;

  constructor(
    result: ReelResult,
    private readonly grid: Grid,
    private readonly invocation: Invocation,
  ) {
    this.path = result.path;
    this.name = result.name;
    this.each = result.each;
    this.status = result.status;
    this.cause = result.cause;
    this.ticks = result.ticks;
    this.seconds = result.seconds;
    this.error = result.error;
    this.isFault = result.isFault;
    this.warnings = result.warnings.length > 0 ? result.warnings : NOTHING;
    this.checksNothing = result.checksNothing;
    this.gainsByRaising = result.gainsByRaising;
    if (result.failures.length > 0) this.packed = deflateRawSync(JSON.stringify(result.failures)).toString('latin1');
  }

  get failures(): ReelResult['failures'] {
    return this.packed ? JSON.parse(inflateRawSync(Buffer.from(this.packed, 'latin1')).toString()) : NOTHING;
  }

  /** This run alone. */
  get next(): string | undefined {
    const { status, path, each = '', grid, invocation } = this;
    const settings = [...(invocation.set ?? []), { name: grid.name, text: each, source: '--each' }];
    return status === 'passed' ? undefined : commandLine('test', path, setFlags(settings), invocation);
  }
}
