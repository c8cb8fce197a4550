// Lays instructions out as one function. A block runs from where something jumps in, and is begun only if the budget covers
// all of it, so its cycles are counted just where it is left. A jump ahead goes straight to its block, and one back goes by
// the block's number. Any other looks for the block's mark in the kernel's slots, and leaves the function if there is none.

import { block, branch, type Code, cases, type Label, loop, when } from '../../../rig/wasm/code';
import {
  and,
  constant,
  get,
  isZero,
  less,
  load,
  multiply,
  narrow,
  set,
  unequal,
  type Value,
} from '../../../rig/wasm/i64';
import { Branch, Op, Routine } from '../kernel/chip/terms';
import { Access } from './accesses';
import type { Instruction } from './locals';
import { burn, FUEL, fuelFor, LOCAL, type Locals, MASK_A } from './locals';
import { OperationWriter } from './operations';
import { longestDelayOf } from './spans';

const LEAVE: Label = 1;
const LOOK_UP: Label = 2;
const DISPATCH: Label = 3;
const REPEAT: Label = 4;
const FIRST_BLOCK: Label = 5;
/** Up to this many instructions, a block goes on with a copy of the next, since its registers are in locals already. */
const LONGEST_JOINED = 24;
const PC: Value = get(LOCAL.pc);

/** How far a block has got. */
interface Progress {
  readonly start: number;
  readonly cycles: number;
  readonly instructions: number;
}

const count = ({ cycles, instructions }: Progress): Code => burn(fuelFor(cycles, instructions));
const isCondition = ({ op }: Instruction): boolean => op >= Op.IfEqual && op <= Op.Gonc;
const isTransfer = ({ op }: Instruction): boolean => op >= Op.Goto && op <= Op.JumpThrough;
const isReturn = ({ op }: Instruction): boolean => op === Op.Rtn || op === Op.Rtnsc || op === Op.Rtncc;
const hasDestination = (it: Instruction): boolean => isCondition(it) || it.op === Op.Goto || it.op === Op.Gosub;

/** A block starts at each destination, and wherever else the code can only have been reached by a jump or a return. */
function startsOf(instructions: readonly Instruction[]): number[] {
  const destinations = new Set(instructions.filter(hasDestination).map(({ destination }) => destination));
  const runInto = new Set(instructions.filter((it) => !isTransfer(it)).map(({ address, length }) => address + length));
  const addresses = instructions.map(({ address }) => address);
  return addresses.filter((address) => destinations.has(address) || !runInto.has(address)).sort((a, b) => a - b);
}

export class BlockWriter {
  /** The addresses of the blocks, in rising order. */
  readonly starts: readonly number[];
  private readonly instructions: ReadonlyMap<number, Instruction>;
  private readonly labels: ReadonlyMap<number, Label>;

  constructor(
    private readonly cpu: Locals,
    instructions: readonly Instruction[],
  ) {
    this.starts = startsOf(instructions);
    this.instructions = new Map(instructions.map((it) => [it.address, it]));
    this.labels = new Map(this.starts.map((start, number) => [start, FIRST_BLOCK + number]));
  }

  write(): Code {
    const { cpu } = this;
    const { SLOTS, SLOT_BYTES, BLOCK_OFFSET } = cpu.kernel;
    const slot = multiply(PC, SLOT_BYTES.value);
    const number = load(2, SLOTS.value + BLOCK_OFFSET.value, slot);
    const blocks = this.starts.map((start) => this.blockAt(start));
    const dispatch = [
      when(unequal(load(1, SLOTS.value, slot), Routine.Translated), branch(LEAVE)),
      set(LOCAL.block, number),
      loop(DISPATCH, cases(narrow(get(LOCAL.block)), [...this.labels.values()], blocks)),
    ];
    return [cpu.enter(), block(LEAVE, loop(LOOK_UP, dispatch)), cpu.leave()];
  }

  /** Through jumps and calls, and through the returns from those calls. */
  private pathFrom(start: number): Instruction[] {
    const path: Instruction[] = [];
    const returns: number[] = [];
    for (let it = this.instructions.get(start); it && !path.includes(it); ) {
      path.push(it);
      let next: number | undefined = it.address + it.length;
      if (it.op === Op.Gosub) returns.push(next);
      if (isReturn(it)) next = returns.pop();
      else if (isTransfer(it)) next = hasDestination(it) ? it.destination : undefined;
      if (next === undefined || (this.labels.has(next) && path.length >= LONGEST_JOINED)) break;
      it = this.instructions.get(next);
    }
    return path;
  }

  private blockAt(start: number): Code {
    const path = this.pathFrom(start);
    let progress: Progress = { start, cycles: 0, instructions: 0 };
    const body = path.map((it, at) => {
      const decline = [count(progress), this.leaveAt(it.address)];
      progress = { start, cycles: progress.cycles + it.cycles, instructions: progress.instructions + 1 };
      if (isTransfer(it)) return this.transfer(it, progress, decline, path[at + 1]);
      const writer = new OperationWriter(this.cpu, it, decline);
      return isCondition(it) ? this.conditional(it, writer.test(), progress) : writer.effect();
    });
    const last = path[path.length - 1];
    if (!isTransfer(last)) body.push(this.goTo(last.address + last.length, progress));
    const longest = path.reduce((sum, it) => sum + longestDelayOf(it), progress.cycles + Branch.TakenCycles);
    const guarded = [when(less(FUEL, fuelFor(longest)), this.leaveAt(start)), this.cpu.block(body)];
    const repeats =
      last.address + last.length === start || path.some((it) => hasDestination(it) && it.destination === start);
    return repeats ? loop(REPEAT, guarded) : guarded;
  }

  private conditional(it: Instruction, test: Code, progress: Progress): Code {
    const carry = this.cpu.word('carry');
    const taken = { ...progress, cycles: progress.cycles + Branch.TakenCycles };
    const jump = it.destination === Branch.Return ? this.goBack(taken) : this.goTo(it.destination, taken);
    return [test, when(it.op === Op.Gonc ? isZero(carry) : narrow(carry), jump)];
  }

  /** `next` is what follows it in the block, if anything does. */
  private transfer(it: Instruction, progress: Progress, decline: Code, next?: Instruction): Code {
    const { cpu } = this;
    const addressIn = (): Value => and(cpu.get(it.target), MASK_A);
    const goOn = next || !hasDestination(it) ? [] : this.goTo(it.destination, progress);
    switch (it.op) {
      case Op.Goto:
        return goOn;
      case Op.Gosub:
        return [cpu.push(constant(it.address + it.length)), goOn];
      case Op.Rtn:
        return this.goBack(progress, next);
      case Op.Rtnsc:
      case Op.Rtncc:
        return [cpu.setWord('carry', constant(Number(it.op === Op.Rtnsc))), this.goBack(progress, next)];
      case Op.JumpToRegister:
        return this.goToValue(addressIn(), progress);
      default:
        return [new Access(cpu, addressIn(), decline).readAddress(), this.goToValue(get(LOCAL.result), progress)];
    }
  }

  private goTo(address: number, progress: Progress): Code {
    const label = this.labels.get(address);
    if (label && address < progress.start)
      return [set(LOCAL.block, constant(label - FIRST_BLOCK)), count(progress), branch(DISPATCH)];
    return [count(progress), label ? branch(address === progress.start ? REPEAT : label) : this.leaveAt(address)];
  }

  private goToValue(address: Value, progress: Progress): Code {
    return [set(LOCAL.pc, address), count(progress), branch(LOOK_UP)];
  }

  /** A routine may have changed the address that it returns to. */
  private goBack(progress: Progress, expected?: Instruction): Code {
    const lookUp = [count(progress), branch(LOOK_UP)];
    return [this.cpu.popInto(LOCAL.pc), expected ? when(unequal(PC, expected.address), lookUp) : lookUp];
  }

  private leaveAt(address: number): Code {
    return [set(LOCAL.pc, constant(address)), branch(LEAVE)];
  }
}
