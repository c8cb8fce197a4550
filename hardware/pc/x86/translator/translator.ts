// Compiles hot code to WASM while it runs. A translation does exactly what the interpreter would, to the clock, so it is
// no part of the state: it can be dropped at any time, and all of them are when any of their bytes changes.

import { type Kernel, RECORDS } from '#kernels/x86';
import { callFromTable } from '../../../rig/wasm/code';
import { get } from '../../../rig/wasm/i32';
import { compile } from '../../../rig/wasm/module';
import { copyOfRecord } from '../../../rig/wasm/record';
import { Area, Guard, History, mayCallOrReturn, Observing, Op, Operand, Width } from '../kernel/terms';
import { blockIn, entryOf, FRAME, functionOf, regionIn } from './function';
import { type CodeSegment, regionAround } from './region';
import { DATA_SEGMENTS, HIGHEST_LOW_SEGMENT, HIGHEST_SEGMENT, needsWideRegion } from './registers';
import { Tallies } from './tallies';

const MOST_REGIONS = 256;

export class Translator {
  /** By region. There is no region 0, since that entry means none. */
  private readonly table = new WebAssembly.Table({ element: 'anyfunc', initial: MOST_REGIONS + 1 });
  /** Itself WASM, so that the kernel reaches a translation without passing through JavaScript. */
  readonly enter: (entry: number) => void = compile(
    callFromTable(regionIn(get(0)), blockIn(get(0))),
    { parameters: [32] },
    { table: this.table },
  );
  private regions = 0;
  private covered: { readonly start: number; readonly end: number }[] = [];
  private readonly tallies = new Tallies();

  /** Bits of `Observing`. What an observer must hear of is left to the interpreter. */
  observing = 0;

  /** The data segment registers that have been seen so high that they may reach the VGA. Most programs have none. */
  readonly highSegments: Set<Operand> = new Set();

  /** Code that has a translation comes here too if that keeps refusing to run, as it does with a segment too high. */
  translate(kernel: Kernel, segment: number, offset: number): void {
    const { buffer } = kernel.memory;
    const words = new Int32Array(buffer);
    const risen = DATA_SEGMENTS.filter((at) => words[at / 4] > HIGHEST_LOW_SEGMENT && !this.highSegments.has(at));
    for (const register of risen) this.highSegments.add(register);
    if (risen.length > 0) this.dropAll(kernel);
    if (segment > HIGHEST_SEGMENT || words[Area.Entries / 4 + 16 * segment + offset] !== 0) return;
    const code = codeSegmentOf(kernel, segment, this.observing);
    const blocks = regionAround(offset, code);
    if (blocks.length === 0) return;
    if (this.regions === MOST_REGIONS || this.tallies.isFull) this.dropAll(kernel);
    const region = ++this.regions;
    const highSegments = new Set(this.highSegments);
    if (segment > HIGHEST_LOW_SEGMENT) highSegments.add(Operand.Cs);
    const isWide = blocks.some(({ instructions }) => instructions.some(needsWideRegion));
    const setting = { segment, highSegments, isWide, traits: code.traits };
    const tallies = this.observing & Observing.Counts ? this.tallies : undefined;
    this.table.set(region, compile(functionOf(blocks, setting, region, tallies), FRAME, kernel));
    const heat = new Uint16Array(buffer, Area.Heat);
    const guards = new Uint8Array(buffer, Area.Guards);
    for (const [number, block] of blocks.entries()) {
      const start = 16 * segment + block.start;
      const end = block.instructions.reduce((sum, { length }) => sum + length, start);
      words[Area.Entries / 4 + start] = entryOf(region, number);
      for (let address = start; address < end; address++) {
        guards[address] |= Guard.Translated;
        // The block's other instructions are nearly hot too, and would each ask for a translation in turn.
        heat[address & 0xffff] = 0;
      }
      this.covered.push({ start, end });
    }
  }

  dropAll(kernel: Kernel): void {
    if (this.regions === 0) return;
    const { buffer } = kernel.memory;
    this.tallies.settle(kernel);
    const entries = new Int32Array(buffer, Area.Entries);
    const guards = new Uint8Array(buffer, Area.Guards);
    for (const { start, end } of this.covered) {
      entries[start] = 0;
      for (let address = start; address < end; address++) guards[address] &= ~Guard.Translated;
    }
    new Uint8Array(buffer).fill(0, Area.Heat, Area.Decoded);
    for (; this.regions > 0; this.regions--) this.table.set(this.regions, null);
    this.covered = [];
  }
}

function codeSegmentOf(kernel: Kernel, segment: number, observing: number): CodeSegment {
  const { buffer } = kernel.memory;
  const words = new Int32Array(buffer);
  const history = new Uint8Array(buffer, Area.History + 16 * segment, 0x10000);
  const guards = new Uint8Array(buffer, Area.Guards + 16 * segment, 0x10000);
  return {
    traits: copyOfRecord(RECORDS.Model, words.subarray(Area.Model / 4)),
    instructionAt: (offset) => {
      if (!(history[offset] & History.Run) || guards[offset] & Guard.Blank) return undefined;
      const decoded = copyOfRecord(RECORDS.Instruction, words.subarray(kernel.decodeAt(offset) / 4));
      const { op, immediate, width, length } = decoded;
      return Object.assign(decoded, {
        reachesVga: (history[offset + length - 1] & History.Video) !== 0,
        x87Bytes: op === Op.X87 ? kernel.x87OperandBytes(immediate, width === Width.Dword) : 0,
        x87Writes: op === Op.X87 && kernel.x87WritesOperand(immediate) === 1,
      });
    },
    isObserved: (offset, { op, reachesVga }) =>
      (history[offset] & History.Traced) !== 0 ||
      ((observing & Observing.Calls) !== 0 && mayCallOrReturn(op)) ||
      ((observing & Observing.Stores) !== 0 && reachesVga),
    isSteady: (offset, length) =>
      offset + length < history.length &&
      !(guards[offset + length - 1] & Guard.Video) &&
      history.subarray(offset, offset + length).every((bits) => !(bits & History.Patched)),
  };
}
