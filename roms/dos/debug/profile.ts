// The clocks of a run, by routine and by the chain of calls that led to it. Nothing is sampled: each clock of work is in
// exactly one node. The reel is played twice, since only its end tells which polls were a wait for a key.

import type { Op } from '../../../hardware/pc/x86/kernel/terms';
import type { Observer } from '../../../hardware/pc/x86/observer';
import type { Playback } from '../../../hardware/rig/judge/playback';
import type { PcProgram } from '../pc-program';
import type { Loads } from '../symbols/load';
import { CallStack, type Frame } from './call-stack';
import { isSystem, linearOf } from './location';
import { keyOf, type Routine, routineOf, SYSTEM } from './routines';

export interface CallNode {
  readonly routine: Routine;
  readonly parent?: CallNode;
  readonly depth: number;
  readonly children: Map<Routine, CallNode>;
  self: number;
  calls: number;
}

export interface RoutineClocks extends Routine {
  /** In its own instructions, and with all that it has called. */
  self: number;
  total: number;
  calls: number;
}

export interface Profile {
  readonly clocks: number;
  readonly isFromMark: boolean;
  /** By their own clocks, the most first. */
  readonly routines: readonly RoutineClocks[];
  /** Each comes after its parent. One with no parent is a program, or DOS around it. */
  readonly nodes: readonly CallNode[];
  /** About the symbols of every program that was loaded. */
  readonly warnings: readonly string[];
}

/** Beyond either, a routine that is already under way gets no further node. */
const DEEPEST_NODE = 200;
const MOST_NODES = 100_000;

/** The clock that stands still while the program waits. It is asked about times in their order. */
class WorkClock {
  private next = 0;
  private waited = 0;

  /** `waits` are the times at which each begins and ends, in turn. */
  constructor(
    private readonly waits: readonly number[],
    private readonly start: number,
  ) {}

  at(time: number): number {
    const { waits } = this;
    const now = Math.max(time, this.start);
    for (; this.next < waits.length && waits[this.next + 1] <= now; this.next += 2)
      this.waited += waits[this.next + 1] - waits[this.next];
    return Math.min(now, waits[this.next] ?? now) - this.waited;
  }
}

class Profiler implements Observer {
  readonly nodes: CallNode[] = [];
  private readonly roots = new Map<Routine, CallNode>();
  /** The node of each frame, after that of none. */
  private readonly path: CallNode[];
  private readonly stack: CallStack;
  private readonly byName = new Map<string, Routine>([[SYSTEM.name, SYSTEM]]);
  private byKey = new Map<number, Routine>();
  private loads?: Loads;
  private time = 0;
  private work: number;
  /** Whether the last clocks were work. */
  private isAtWork: boolean;
  /** What has been added since a round of an idle loop may have begun. */
  private round?: { readonly node: CallNode; readonly self: number; readonly calls: number }[];

  constructor(
    private readonly program: PcProgram,
    private readonly clock: WorkClock,
    isFromStart: boolean,
  ) {
    this.work = clock.at(0);
    this.isAtWork = isFromStart;
    this.path = [this.nodeFor(undefined, SYSTEM)];
    this.stack = new CallStack(program, (frame, depth) => this.enter(frame, depth));
  }

  beforeInterrupt(): void {
    this.stack.beforeInterrupt();
  }

  afterInterrupt(vector: number, ip: number): void {
    this.charge();
    this.stack.afterInterrupt(vector, ip);
  }

  afterTransfer(op: Op, cs: number, ip: number, next: number, sp: number): void {
    this.charge();
    this.stack.afterTransfer(op, cs, ip, next, sp);
  }

  beforeRound(): void {
    this.charge();
    this.round = [];
  }

  afterRounds(rounds: number, clocksARound: number): void {
    const { now } = this.program.machine.processor;
    this.charge(now - rounds * clocksARound);
    const { round = [] } = this;
    const work = this.clock.at(now);
    this.round = undefined;
    // Rounds that were a wait have no clocks, and any in which one began or ended stay with the routine that is running.
    if (work - this.work !== rounds * round.reduce((sum, { self }) => sum + self, 0)) return;
    for (const { node, self, calls } of round) this.add(node, rounds * self, rounds * calls);
    this.time = now;
    this.work = work;
  }

  /** Gives the work up to a time to the routine that is running. */
  charge(time: number = this.program.machine.processor.now): void {
    const work = this.clock.at(time);
    if (time > this.time) this.isAtWork = work > this.work;
    this.add(this.path[this.stack.frames.length], work - this.work, 0);
    this.time = time;
    this.work = work;
  }

  private add(node: CallNode, self: number, calls: number): void {
    node.self += self;
    node.calls += calls;
    // No round is longer.
    if (this.round && this.round.push({ node, self, calls }) > 4096) this.round = undefined;
  }

  private enter(frame: Frame, depth: number): void {
    const caller = this.path[depth - 1];
    const isShells =
      frame.kind !== 'program' && caller.routine === SYSTEM && isSystem(frame.loads, linearOf(frame.entry));
    const parent = caller.routine === SYSTEM && !caller.parent ? undefined : caller;
    const node = isShells ? caller : this.nodeFor(parent, this.routineOf(frame));
    this.path[depth] = node;
    if (this.isAtWork && node.routine !== SYSTEM) this.add(node, 0, 1);
  }

  private routineOf(frame: Frame): Routine {
    if (frame.loads !== this.loads) this.byKey = new Map();
    this.loads = frame.loads;
    const known = this.byKey.get(keyOf(frame));
    if (known) return known;
    const found = routineOf(frame);
    const name = found === SYSTEM ? SYSTEM.name : JSON.stringify(found);
    const routine = this.byName.get(name) ?? found;
    this.byName.set(name, routine);
    this.byKey.set(keyOf(frame), routine);
    return routine;
  }

  private nodeFor(parent: CallNode | undefined, routine: Routine): CallNode {
    const siblings = parent?.children ?? this.roots;
    const known = parent?.routine === routine ? parent : siblings.get(routine);
    if (known) return known;
    const depth = (parent?.depth ?? 0) + 1;
    if (depth > DEEPEST_NODE || this.nodes.length > MOST_NODES)
      for (let above = parent; above; above = above.parent) if (above.routine === routine) return above;
    const node = { routine, parent, depth, children: new Map(), self: 0, calls: 0 };
    siblings.set(routine, node);
    this.nodes.push(node);
    return node;
  }
}

function byRoutine(nodes: readonly CallNode[]): RoutineClocks[] {
  const totals = new Map<CallNode, number>();
  const routines = new Map<Routine, RoutineClocks>();
  for (const node of nodes.toReversed()) {
    const { routine, parent, self, calls } = node;
    const total = self + (totals.get(node) ?? 0);
    if (parent) totals.set(parent, total + (totals.get(parent) ?? 0));
    let above = parent;
    while (above && above.routine !== routine) above = above.parent;
    const sums = routines.get(routine) ?? { ...routine, self: 0, total: 0, calls: 0 };
    sums.self += self;
    sums.calls += calls;
    // The clocks of a routine within itself are in its outer call already.
    if (!above) sums.total += total;
    routines.set(routine, sums);
  }
  const used = [...routines.values()].filter(({ total, calls }) => total > 0 || calls > 0);
  return used.sort((a, b) => b.self - a.self || (a.name < b.name ? -1 : 1));
}

/** Plays both playbacks, which must be new and alike, to their ends. It yields after each tick. */
export function* profileOf(first: Playback, second: Playback, ignoresMarks: boolean): Generator<number, Profile> {
  const { waitMeter } = (first.session.program as PcProgram).bios;
  const waits: number[] = [];
  waitMeter.log = waits;
  yield* first.ticks();
  waitMeter.settle();
  const start = ignoresMarks ? 0 : waitMeter.state.markedAt;
  const program = second.session.program as PcProgram;
  const profiler = new Profiler(program, new WorkClock(waits, start), start === 0);
  const warnings = new Set<string>();
  program.onLoad = ({ symbols }) => {
    for (const warning of symbols.warnings) warnings.add(warning);
  };
  program.machine.processor.observe(profiler);
  yield* second.ticks();
  profiler.charge();
  program.machine.processor.observe(undefined);
  const { nodes } = profiler;
  const clocks = nodes.reduce((sum, { self }) => sum + self, 0);
  return { clocks, isFromMark: start > 0, routines: byRoutine(nodes), nodes, warnings: [...warnings] };
}
