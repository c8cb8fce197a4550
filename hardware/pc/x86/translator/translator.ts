// Compiles hot code to WASM while it runs. A translation does exactly what the interpreter would, to the clock, so it is
// no part of the state, and can be dropped at any time.

import type { Kernel } from '#kernels/x86';
import { callFromTable } from '../../../rig/wasm/code';
import { get } from '../../../rig/wasm/i32';
import { compile } from '../../../rig/wasm/module';
import { Area, Observing, Operand } from '../kernel/terms';
import { codeSegmentOf } from './code-segment';
import { Footprints, MOST_REGIONS } from './footprints';
import { blockIn, FRAME, functionOf, regionIn } from './function';
import { regionAround } from './region';
import { DATA_SEGMENTS, HIGHEST_LOW_SEGMENT, HIGHEST_SEGMENT, needsWideRegion } from './registers';
import { Tallies } from './tallies';

export class Translator {
  /** By region. There is no region 0, since that entry means none. */
  private readonly table = new WebAssembly.Table({ element: 'anyfunc', initial: MOST_REGIONS + 1 });
  /** Itself WASM, so that the kernel reaches a translation without passing through JavaScript. */
  readonly enter: (entry: number) => void = compile(
    callFromTable(regionIn(get(0)), blockIn(get(0))),
    { parameters: [32] },
    { table: this.table },
  );
  private readonly tallies = new Tallies();
  readonly footprints: Footprints = new Footprints((region) => this.table.set(region, null));

  /** Bits of `Observing`. What an observer must hear of is left to the interpreter. */
  observing = 0;

  /** The data segment registers that have been seen so high that they may reach the VGA. Most programs have none. */
  readonly highSegments: Set<Operand> = new Set();

  /** Code that has a translation comes here too if that keeps refusing to run, as it does with a segment too high. */
  translate(kernel: Kernel, segment: number, offset: number): void {
    const words = new Int32Array(kernel.memory.buffer);
    const risen = DATA_SEGMENTS.filter((at) => words[at / 4] > HIGHEST_LOW_SEGMENT && !this.highSegments.has(at));
    for (const register of risen) this.highSegments.add(register);
    if (risen.length > 0) this.dropAll(kernel);
    if (segment > HIGHEST_SEGMENT || words[Area.Entries / 4 + 16 * segment + offset] !== 0) return;
    const code = codeSegmentOf(kernel, segment, this.observing);
    const blocks = regionAround(offset, code);
    if (blocks.length === 0) return;
    if (this.footprints.count === MOST_REGIONS || this.tallies.isFull) this.dropAll(kernel);
    const region = this.footprints.add(kernel, segment, blocks);
    const highSegments = new Set(this.highSegments);
    if (segment > HIGHEST_LOW_SEGMENT) highSegments.add(Operand.Cs);
    const isWide = blocks.some(({ instructions }) => instructions.some(needsWideRegion));
    const setting = { segment, highSegments, isWide, traits: code.traits };
    const tallies = this.observing & Observing.Counts ? this.tallies : undefined;
    this.table.set(region, compile(functionOf(blocks, setting, region, tallies), FRAME, kernel));
  }

  dropAll(kernel: Kernel): void {
    this.tallies.settle(kernel);
    if (this.footprints.count === 0) return;
    this.footprints.drop(0, Number.POSITIVE_INFINITY);
    new Uint8Array(kernel.memory.buffer).fill(0, Area.Heat, Area.Decoded);
  }
}
