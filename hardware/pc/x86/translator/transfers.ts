// Translations of moves, the stack, single string instructions, and the VGA's ports.

import { type Code, when } from '../../../rig/wasm/code';
import { above, add, and, choose, constant, get, isZero, load, or, set, store } from '../../../rig/wasm/i32';
import { Area, Flag, Op, Operand, Width } from '../kernel/terms';
import {
  callKernel,
  drop,
  fieldAt,
  isSegment,
  Local,
  loadFrom,
  loadSegment,
  offsetIn,
  peek,
  prepare,
  push,
  reach,
  read,
  type Site,
  setWord,
  sizeOf,
  type Translation,
  word,
  write,
} from './site';

const value = get(Local.Value);
const control = load(4, fieldAt('control'));

/** A load of SS holds off interrupts, and one of CS is a jump, so both are the interpreter's. */
function assign(site: Site, fetchValue: Code, moveStack: Code = []): Code | undefined {
  const { target } = site.instruction;
  if (target === Operand.Ss || target === Operand.Cs) return undefined;
  if (isSegment(target)) return [fetchValue, loadSegment(site, target, value), moveStack];
  return [fetchValue, moveStack, write(site.instruction, target, value)];
}

const move: Translation = (site) => {
  const { instruction } = site;
  return assign(site, [prepare(site, instruction.target), set(Local.Value, read(instruction, instruction.source))]);
};

const exchange: Translation = (site) => {
  const { instruction } = site;
  const { target, source } = instruction;
  return [
    prepare(site, target),
    set(Local.Value, read(instruction, target)),
    write(instruction, target, read(instruction, source)),
    write(instruction, source, value),
  ];
};

const pushOperand: Translation = (site) => {
  const { instruction } = site;
  if (instruction.target === Operand.Sp || instruction.width !== Width.Word) return undefined;
  return [prepare(site), push(site, read(instruction, instruction.target))];
};

const loadFarPointer =
  (segment: Operand): Translation =>
  (site) => {
    const { instruction } = site;
    if (instruction.source !== Operand.Memory) return undefined;
    return [
      prepare(site),
      reach(site, Local.A, instruction.segment, add(offsetIn(instruction), 2), Width.Word, false),
      loadSegment(site, segment, load(2, Area.Ram, get(Local.A))),
      write(instruction, instruction.target, read(instruction, Operand.Memory)),
    ];
  };

/** LODS has no target in memory, and STOS no source. */
const moveString: Translation = (site) => {
  const { instruction } = site;
  const { op, segment, width, repeat } = instruction;
  if (repeat) return undefined;
  const size = sizeOf(width);
  const advance = (register: Operand): Code =>
    setWord(register, add(word(register), choose(and(control, Flag.Direction), -size, size)));
  const item = op === Op.Stos ? word(Operand.Ax) : loadFrom(instruction, Local.A);
  return [
    op === Op.Stos ? [] : reach(site, Local.A, segment, word(Operand.Si), width, false),
    op === Op.Lods ? [] : [reach(site, Local.Address, Operand.Es, word(Operand.Di), width, true), advance(Operand.Di)],
    op === Op.Stos ? [] : advance(Operand.Si),
    write(instruction, op === Op.Lods ? Operand.Ax : Operand.Memory, item),
  ];
};

/** IN and OUT, for the VGA alone. Every other port is the board's, which may need to end the run. */
const throughPort: Translation = ({ instruction, giveUp, budget }) => {
  const { op, source, width, reachesVga } = instruction;
  if (!reachesVga || source !== Operand.Dx) return undefined;
  const port = [word(Operand.Dx), constant(width), budget];
  if (op === Op.Out) return when(isZero(callKernel<32>('outputToVga', ...port, word(Operand.Ax))), giveUp);
  return [
    set(Local.Value, callKernel<32>('inputFromVga', ...port)),
    when(above(0, value), giveUp),
    write(instruction, Operand.Ax, value),
  ];
};

export const TRANSFERS: Partial<Record<Op, Translation>> = {
  [Op.Mov]: move,
  [Op.Xchg]: exchange,
  [Op.Lea]: ({ instruction }) => setWord(instruction.target, offsetIn(instruction)),
  [Op.Les]: loadFarPointer(Operand.Es),
  [Op.Lds]: loadFarPointer(Operand.Ds),
  [Op.In]: throughPort,
  [Op.Out]: throughPort,
  [Op.Push]: pushOperand,
  [Op.Pop]: (site) => assign(site, [prepare(site, site.instruction.target), peek(site, Local.Value)], drop(2)),
  [Op.Movs]: moveString,
  [Op.Lods]: moveString,
  [Op.Stos]: moveString,
  [Op.Cld]: () => store(4, fieldAt('control'), and(control, ~Flag.Direction)),
  [Op.Std]: () => store(4, fieldAt('control'), or(control, Flag.Direction)),
  [Op.Nop]: () => [],
};
