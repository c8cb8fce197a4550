// A segment's instructions, with what the interpreter has learnt about them.

import { type Kernel, RECORDS } from '#kernels/x86';
import { copyOfRecord } from '../../../rig/wasm/record';
import { Area, Guard, History, mayCallOrReturn, Observing, Op, Width } from '../kernel/terms';
import type { CodeSegment } from './region';
import { type Constant, fixedBytesOf, type Instruction } from './site';

/** For the others, an immediate decides the time, the code or where to go on. */
const mayReadImmediate = (op: Op): boolean => op <= Op.Cmp || [Op.Test, Op.Mov, Op.Push, Op.ImulBy].includes(op);

export function codeSegmentOf(kernel: Kernel, segment: number, observing: number): CodeSegment {
  const { buffer } = kernel.memory;
  const words = new Int32Array(buffer);
  const history = new Uint8Array(buffer, Area.History + 16 * segment, 0x10000);
  const guards = new Uint8Array(buffer, Area.Guards + 16 * segment, 0x10000);
  const isPatched = (bits: number): boolean => (bits & History.Patched) !== 0;

  function instructionAt(offset: number): Instruction | undefined {
    if (!(history[offset] & History.Run) || guards[offset] & Guard.Blank) return undefined;
    const decoded = copyOfRecord(RECORDS.Instruction, words.subarray(kernel.decodeAt(offset) / 4));
    const places = copyOfRecord(RECORDS.Places, words.subarray(kernel.placesOfConstants() / 4));
    const { op, immediate, width, length } = decoded;
    const ifPatched = (from: number, to: number): Constant | undefined =>
      history.subarray(offset + from, offset + to).some(isPatched)
        ? { address: 16 * segment + offset + from, from, bytes: (to - from) as Constant['bytes'] }
        : undefined;
    return Object.assign(decoded, {
      reachesVga: (history[offset] & History.Video) !== 0,
      isKept: (history[offset] & History.Kept) !== 0,
      x87Bytes: op === Op.X87 ? kernel.x87OperandBytes(immediate, width === Width.Dword) : 0,
      x87Writes: op === Op.X87 && kernel.x87WritesOperand(immediate) === 1,
      patchedDisplacement: ifPatched(places.displacement, places.immediate),
      patchedImmediate: mayReadImmediate(op) ? ifPatched(places.immediate, length) : undefined,
    });
  }

  return {
    traits: copyOfRecord(RECORDS.Model, words.subarray(Area.Model / 4)),
    instructionAt,
    isObserved: (offset, { op, reachesVga }) =>
      (history[offset] & History.Traced) !== 0 ||
      ((observing & Observing.Calls) !== 0 && mayCallOrReturn(op)) ||
      ((observing & Observing.Stores) !== 0 && reachesVga),
    isSteady: (offset, instruction) =>
      offset + instruction.length < history.length &&
      !(guards[offset + instruction.length - 1] & Guard.Video) &&
      !fixedBytesOf(instruction).some((at) => isPatched(history[offset + at])),
  };
}
