// Translations of moves, the stack, single string instructions, and ports.

import { type Code, when } from '../../../rig/wasm/code';
import { above, add, and, choose, constant, get, isZero, load, or, set, store } from '../../../rig/wasm/i32';
import { Area, Flag, Op, Operand, Width } from '../kernel/terms';
import { itemAt, loadFrom, moveSp, offsetIn, peek, prepare, push, reach, read, write } from './operands';
import { addToRegister, isSegment, loadSegment, readRegister, whole, writeRegister } from './registers';
import { callKernel, fieldAt, Local, type Site, type Translation } from './site';
import { bytesIn, masked, signed } from './widths';

const value = get(Local.Value);
const control = load(4, fieldAt('control'));

/** A load of SS holds off interrupts, and one of CS is a jump, so both are the interpreter's. */
function assign(site: Site, fetchValue: Code, moveStack: Code = []): Code | undefined {
  const { target } = site.instruction;
  if (target === Operand.Ss || target === Operand.Cs) return undefined;
  if (isSegment(target)) return [fetchValue, loadSegment(site, target, and(value, Width.Word)), moveStack];
  return [fetchValue, moveStack, write(site, target, value)];
}

const move: Translation = (site) => {
  const { target, source } = site.instruction;
  return assign(site, [prepare(site, target), set(Local.Value, read(site, source))]);
};

const moveWidened: Translation = (site) => {
  const { op, target, source, width, fullWidth } = site.instruction;
  const item = read(site, source);
  return [prepare(site), writeRegister(site, target, fullWidth, op === Op.Movsx ? signed(item, width) : item)];
};

const exchange: Translation = (site) => {
  const { target, source } = site.instruction;
  return [
    prepare(site, target),
    set(Local.Value, read(site, target)),
    write(site, target, read(site, source)),
    write(site, source, value),
  ];
};

const loadAddress: Translation = (site) => {
  const { instruction } = site;
  return write(site, instruction.target, masked(offsetIn(instruction), instruction.addressWidth));
};

const loadFarPointer: Translation = (site) => {
  const { instruction } = site;
  const { target, source, third, width } = instruction;
  if (source !== Operand.Memory || third === Operand.Ss) return undefined;
  return [
    prepare(site),
    reach(site, Local.A, { ...itemAt(instruction, add(offsetIn(instruction), bytesIn(width)), false), bytes: 2 }),
    loadSegment(site, third, load(2, Area.Ram, get(Local.A))),
    write(site, target, read(site, source)),
  ];
};

const lookUpByte: Translation = (site) => {
  const { instruction } = site;
  const offset = add(whole(Operand.Bx), readRegister(site, Operand.Ax, Width.Byte));
  return [
    reach(site, Local.A, itemAt(instruction, offset, false)),
    write(site, Operand.Ax, loadFrom(instruction, Local.A)),
  ];
};

const pushOperand: Translation = (site) => {
  const { target } = site.instruction;
  return target === Operand.Sp ? undefined : [prepare(site), push(site, read(site, target))];
};

/** An address from ESP is worked out after the pop. */
const popOperand: Translation = (site) => {
  const { target, base, width } = site.instruction;
  if (base === Operand.Sp) return undefined;
  return assign(site, [prepare(site, target), peek(site, Local.Value)], moveSp(site, bytesIn(width)));
};

const leaveFrame: Translation = (site) => [
  peek(site, Local.Value, Operand.Bp),
  writeRegister(site, Operand.Sp, Width.Word, add(whole(Operand.Bp), bytesIn(site.instruction.width))),
  write(site, Operand.Bp, value),
];

/** LODS has no target in memory, and STOS no source. */
const moveString: Translation = (site) => {
  const { instruction } = site;
  const { op, width, addressWidth, repeat } = instruction;
  if (repeat) return undefined;
  const stride = choose(and(control, Flag.Direction), -bytesIn(width), bytesIn(width));
  const item = op === Op.Stos ? whole(Operand.Ax) : loadFrom(instruction, Local.A);
  return [
    op === Op.Stos ? [] : reach(site, Local.A, itemAt(instruction, whole(Operand.Si), false)),
    op === Op.Lods ? [] : reach(site, Local.Address, itemAt(instruction, whole(Operand.Di), true, Operand.Es)),
    op === Op.Lods ? [] : addToRegister(site, Operand.Di, addressWidth, stride),
    op === Op.Stos ? [] : addToRegister(site, Operand.Si, addressWidth, stride),
    write(site, op === Op.Lods ? Operand.Ax : Operand.Memory, item),
  ];
};

/** IN and OUT, for the VGA and for a steady port. Any other is the board's, which may need to end the run. */
const throughPort: Translation = (site) => {
  const { op, source, immediate, width, reachesVga, isKept } = site.instruction;
  if (!(reachesVga || isKept) || width === Width.Dword) return undefined;
  const number = source === Operand.Dx ? readRegister(site, Operand.Dx, Width.Word) : constant(immediate);
  const port = [number, constant(width), site.budget];
  if (op === Op.Out) return when(isZero(callKernel<32>('outputToVga', ...port, read(site, Operand.Ax))), site.giveUp);
  return [
    set(Local.Value, callKernel<32>('inputInKernel', ...port)),
    when(above(0, value), site.giveUp),
    write(site, Operand.Ax, value),
  ];
};

export const TRANSFERS: Partial<Record<Op, Translation>> = {
  [Op.Mov]: move,
  [Op.Movzx]: moveWidened,
  [Op.Movsx]: moveWidened,
  [Op.Xchg]: exchange,
  [Op.Lea]: loadAddress,
  [Op.LoadFar]: loadFarPointer,
  [Op.Xlat]: lookUpByte,
  [Op.In]: throughPort,
  [Op.Out]: throughPort,
  [Op.Push]: pushOperand,
  [Op.Pop]: popOperand,
  [Op.Leave]: leaveFrame,
  [Op.Movs]: moveString,
  [Op.Lods]: moveString,
  [Op.Stos]: moveString,
  [Op.Cld]: () => store(4, fieldAt('control'), and(control, ~Flag.Direction)),
  [Op.Std]: () => store(4, fieldAt('control'), or(control, Flag.Direction)),
  [Op.Nop]: () => [],
};
