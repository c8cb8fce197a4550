// The typed wrapper of the ball tracer.
import instantiate, { type Kernel } from '#kernels/tracer';
import type { Grid } from './grid';

/** The port by which a ball leaves, or why it never does. The original freezes on an endless ball. */
export type Exit = number | 'sink' | 'loop' | 'endless';

/** What a player sees of an exit: all eaten balls look alike. */
export type SeenExit = number | 'eaten';

/** A test, as its player remembers it. */
export interface Shot {
  readonly port: number;
  readonly exit: SeenExit;
}

/** Balls fired in order into one grid, each meeting it as the last one left it. */
export interface Volley {
  readonly grid: Grid;
  /** Whether the original's loop rule is on. With it off, only a ball that really cycles is stopped. */
  readonly detect: boolean;
  readonly ports: readonly number[];
}

export interface VolleyResult {
  readonly exits: Exit[];
  readonly steps: number[];
  readonly codes: Uint8Array;
}

/** Volleys packed end to end, as the kernel takes them. */
export interface Batch {
  readonly jobs: Uint32Array;
  readonly grids: Uint8Array;
  readonly ports: Uint8Array;
}

/** A ball's result has its exit in the low byte and its steps above. From this value up, the exit is no port. */
export const FIRST_EATEN = 253;
const EATEN: readonly Exit[] = ['sink', 'loop', 'endless'];
const JOB_WORDS = 4;
const PAGE_BYTES = 65536;
/** The kernel reads grids 64 cells at a time. */
const OVERREAD = 64;

let instance: Kernel | undefined;

function tracerKernel(): Kernel {
  instance ??= instantiate();
  return instance;
}

/** The heading in which a ball leaves this piece. */
export function turned(code: number, heading: number): number {
  return tracerKernel().headingAfter(code, heading);
}

/** The code that a ball leaves behind in place of this one. */
export function changed(code: number): number {
  return tracerKernel().codeAfter(code);
}

export function seenExitOf(exit: Exit): SeenExit {
  return typeof exit === 'number' ? exit : 'eaten';
}

export function packBatch(volleys: readonly Volley[]): Batch {
  const jobs = new Uint32Array(JOB_WORDS * volleys.length);
  const grids = new Uint8Array(volleys.reduce((sum, { grid }) => sum + grid.codes.length, 0));
  const ports = new Uint8Array(volleys.reduce((sum, volley) => sum + volley.ports.length, 0));
  let cell = 0;
  let ball = 0;
  volleys.forEach(({ grid, detect, ports: fired }, index) => {
    jobs.set([grid.width, grid.height, Number(detect), fired.length], JOB_WORDS * index);
    grids.set(grid.codes, cell);
    ports.set(fired, ball);
    cell += grid.codes.length;
    ball += fired.length;
  });
  return { jobs, grids, ports };
}

/** Gives views of the kernel's memory, which are good until the next call. The batch itself is not changed. */
export function traceBatch({ jobs, grids, ports }: Batch): { results: Uint32Array; grids: Uint8Array } {
  const kernel = tracerKernel();
  const { memory } = kernel;
  const jobsAt = kernel.batchStart();
  const resultsAt = jobsAt + jobs.byteLength;
  const gridsAt = resultsAt + Uint32Array.BYTES_PER_ELEMENT * ports.length;
  const portsAt = gridsAt + grids.length;
  const free = portsAt + ports.length + OVERREAD;
  if (free > memory.buffer.byteLength) memory.grow(Math.ceil((free - memory.buffer.byteLength) / PAGE_BYTES));
  new Uint32Array(memory.buffer, jobsAt).set(jobs);
  new Uint8Array(memory.buffer, gridsAt).set(grids);
  new Uint8Array(memory.buffer, portsAt).set(ports);
  kernel.traceBatch(jobs.length / JOB_WORDS, jobsAt, gridsAt, portsAt, resultsAt, free);
  return {
    results: new Uint32Array(memory.buffer, resultsAt, ports.length),
    grids: new Uint8Array(memory.buffer, gridsAt, grids.length),
  };
}

export function fire(volley: Volley): VolleyResult {
  const { results, grids } = traceBatch(packBatch([volley]));
  return {
    exits: Array.from(results, (result) => EATEN[(result & 0xff) - FIRST_EATEN] ?? result & 0xff),
    steps: Array.from(results, (result) => result >>> 8),
    codes: grids.slice(),
  };
}
