/** One pass does all of its work anew, and gives a checksum of the results. */
export type Pass = () => number;

export interface Prepared {
  /** Units of work in one pass. */
  readonly units: number;
  readonly pass: Pass;
  /** The same work in plain TypeScript. It must give the same checksum. */
  readonly baseline?: Pass;
  /** The rate at which the real machine does this work, if it has one. */
  readonly realTime?: number;
}

export interface Workload {
  readonly name: string;
  readonly summary: string;
  readonly unit: string;
  /** What `--input` takes, if anything. */
  readonly input?: string;
  /** Does the parsing, which is not timed. Throws a `SyntaxError` for a bad input. */
  prepare(input?: Uint8Array): Prepared;
}

/** One step of the checksum that most workloads use. */
export function fold(sum: number, value: number): number {
  return (Math.imul(sum, 31) + value) | 0;
}
