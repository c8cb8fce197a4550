// Counts how often each line of a program's source has run, and which way each conditional jump has gone.

import { Disassembler } from '../../../hardware/pc/x86/disassembler/disassembler';
import { isConditionalJump, isNeverFollowed, Op, Reach } from '../../../hardware/pc/x86/kernel/terms';
import type { CpuModel } from '../../../hardware/pc/x86/models';
import { type Counts, meets } from '../../../hardware/pc/x86/observer';
import { digest } from '../../../hardware/rig/base/digest';
import type { PcProgram } from '../pc-program';
import type { Load } from '../symbols/load';
import type { SymbolTable } from '../symbols/symbol-table';

/** An instruction that has a line. */
export interface Site {
  readonly place: number;
  readonly file: string;
  readonly line: number;
  readonly isBranch: boolean;
  /** If one begins here. */
  readonly routine?: string;
  /** Whether it jumps back to the start of its own routine, which is no call of that. */
  readonly restarts?: boolean;
}

/** What there is to cover in a program. */
interface Plan {
  /** The same for two programs only if all the rest is. */
  readonly key: string;
  readonly sites: readonly Site[];
  readonly warnings: readonly string[];
}

/** One program's part in one run. It is plain data, so it comes back from any thread. */
export interface ProgramCoverage extends Plan {
  /** For each site. */
  readonly runs: Float64Array;
  readonly taken: Float64Array;
}

const SEGMENT_BYTES = 0x10000;

/** One for all the runs of a program, so that it is made once and crosses from a thread once. */
const plans = new WeakMap<SymbolTable, Partial<Record<CpuModel, Plan>>>();

interface Found extends Site {
  /** Whether the instruction before it can run on into it. */
  readonly follows: boolean;
  /** Where it jumps to, if that is back. */
  readonly backTo?: number;
}

function findInstructions(
  { symbols, image }: Load,
  model: CpuModel,
): { found: Found[]; called: Set<number>; jumpedTo: Set<number> } {
  const disassembler = new Disassembler(model);
  const found: Found[] = [];
  const called = new Set([image.entry]);
  const jumpedTo = new Set<number>();
  let next: number | undefined;
  for (const { place: start, length, file, line, isCode } of symbols.lines) {
    const end = isCode && symbols.sources.has(file) ? Math.min(start + length, image.bytes.length) : start;
    for (let place = start; place < end; ) {
      const { op, length: bytes, destination } = disassembler.at(image.bytes.subarray(place), 0);
      // IP wraps, so a destination is known only within 64 KB.
      const ahead = destination && destination.segment === undefined ? place + destination.offset : undefined;
      if (ahead !== undefined) (op === Op.Call ? called : jumpedTo).add(ahead).add(ahead - SEGMENT_BYTES);
      const backTo = ahead !== undefined && op !== Op.Call ? ahead - SEGMENT_BYTES : undefined;
      found.push({ place, file, line, isBranch: isConditionalJump(op), follows: place === next, backTo });
      place += Math.max(1, bytes);
      next = isNeverFollowed(op) ? undefined : place;
    }
  }
  disassembler.dispose();
  return { found, called, jumpedTo };
}

/** A routine is declared, or called, or is a label that only a pointer can lead to, as a handler's is. */
function findSites(load: Load, model: CpuModel): Site[] {
  const { found, called, jumpedTo } = findInstructions(load, model);
  let entry: number | undefined;
  return found.map(({ follows, backTo, ...site }) => {
    const { place } = site;
    const name = load.symbols.nameAt(place);
    const isOuter = name !== undefined && !name.isLocal;
    const isRoutine = name?.kind === 'routine' || called.has(place) || (isOuter && !follows && !jumpedTo.has(place));
    if (name && isRoutine) entry = place;
    else if (isOuter) entry = undefined;
    return { ...site, routine: isRoutine ? name?.name : undefined, restarts: backTo !== undefined && backTo === entry };
  });
}

function planOf(load: Load, model: CpuModel): Plan {
  const { path, symbols } = load;
  if (symbols.lines.length === 0) {
    const lack = `${path}: warning: it has no coverage, since no listing or map beside it gives its lines`;
    return { key: [lack, ...symbols.warnings].join(), sites: [], warnings: [...symbols.warnings, lack] };
  }
  const known = plans.get(symbols) ?? {};
  plans.set(symbols, known);
  if (!known[model]) {
    const missing = [...new Set(symbols.lines.map(({ file }) => file))].filter((file) => !symbols.sources.has(file));
    const lacks = missing.map(
      (file) => `${path}: warning: its source ${file} is not beside its map, and has no coverage`,
    );
    const plan = { sites: findSites(load, model), warnings: [...symbols.warnings, ...lacks] };
    known[model] = { ...plan, key: digest(JSON.stringify(plan)) };
  }
  return known[model];
}

/** Make it before the first tick. */
export class CoverageCounter {
  private readonly found = new Map<string, ProgramCoverage>();

  constructor(private readonly program: PcProgram) {
    const { processor } = program.machine;
    processor.observe({ counts: true });
    for (const load of program.loads) processor.takeCounts(load);
    program.onLoad = (load) => {
      if (program.loads.some((old) => meets(load, old.start, old.end))) this.takeAll();
      processor.takeCounts(load);
    };
  }

  /** Call it once, before the session is disposed of. */
  finish(): ProgramCoverage[] {
    this.takeAll();
    return [...this.found.values()];
  }

  /** The latest first, so that an overlay gets its counts before the program that it lies in. */
  private takeAll(): void {
    for (const load of this.program.loads) this.take(load);
  }

  private take(load: Load): void {
    if (load.isShell) return;
    const { machine, settings } = this.program;
    const { start } = load;
    const plan = planOf(load, settings.cpu);
    const { key, sites } = plan;
    const sums = this.found.get(key) ?? {
      ...plan,
      runs: new Float64Array(sites.length),
      taken: new Float64Array(sites.length),
    };
    this.found.set(key, sums);
    machine.processor.takeCounts(load, ({ runs, taken }: Counts) => {
      for (let at = 0; at < sites.length && start + sites[at].place < Reach.Conventional; at++) {
        sums.runs[at] += Number(runs[sites[at].place]);
        if (sites[at].isBranch) sums.taken[at] += Number(taken[sites[at].place]);
      }
    });
  }
}
