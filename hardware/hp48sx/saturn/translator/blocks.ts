// Lays instructions out as one function. A block runs from where something jumps in, and is begun only if the budget covers
// all of it, so its cycles are counted just where it is left. A jump ahead goes straight to its block, and one back goes by
// the block's number. Any other looks that number up by the address, and leaves the function if there is none.

import { block, branch, type Code, cases, type Label, loop, when } from '../../../rig/wasm/code';
import * as i32 from '../../../rig/wasm/i32';
import { and, constant, get, less, narrow, set, type Value, widen } from '../../../rig/wasm/i64';
import { Branch, Op } from '../kernel/chip/terms';
import { Access } from './accesses';
import type { Instruction } from './locals';
import { burn, FUEL, fuelFor, LOCAL, type Locals, MASK_A } from './locals';
import { OperationWriter } from './operations';
import { longestDelayOf } from './spans';

const LEAVE: Label = 1;
const LOOK_UP: Label = 2;
const DISPATCH: Label = 3;
const REPEAT: Label = 4;
/** Blocks are numbered from 1, and their labels follow this one. */
const NO_BLOCK: Label = 5;
const PC: Value = get(LOCAL.pc);

/** How far a block has got. */
interface Progress {
  readonly start: number;
  readonly cycles: number;
  readonly instructions: number;
}

const isCondition = ({ op }: Instruction): boolean => op >= Op.IfEqual && op <= Op.Gonc;
const isTransfer = ({ op }: Instruction): boolean => op >= Op.Goto && op <= Op.JumpThrough;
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
    this.labels = new Map(this.starts.map((start, number) => [start, NO_BLOCK + 1 + number]));
  }

  write(): Code {
    const { cpu } = this;
    const lookUp = set(LOCAL.block, widen(i32.load(2, cpu.kernel.BLOCKS.value, i32.shiftLeft(narrow(PC), 1))));
    const blocks = this.starts.map((start) => this.blockAt(start));
    const dispatch = cases(narrow(get(LOCAL.block)), [NO_BLOCK, ...this.labels.values()], [branch(LEAVE), ...blocks]);
    const rounds = loop(DISPATCH, [block(LOOK_UP, dispatch), lookUp, branch(DISPATCH)]);
    return [cpu.enter(), block(LEAVE, [lookUp, rounds]), cpu.leave()];
  }

  private instructionsFrom(start: number): Instruction[] {
    const instructions: Instruction[] = [];
    for (let it = this.instructions.get(start); it; ) {
      instructions.push(it);
      const next: number = it.address + it.length;
      it = isTransfer(it) || this.labels.has(next) ? undefined : this.instructions.get(next);
    }
    return instructions;
  }

  private blockAt(start: number): Code {
    const { cpu } = this;
    const instructions = this.instructionsFrom(start);
    const body = this.bodyOf(start, instructions);
    if (!instructions.some((it) => hasDestination(it) && it.destination === start)) return cpu.block(body);
    // That has shown what the loop changes, which stays in locals from one round to the next.
    cpu.loadChanged();
    return cpu.block(loop(REPEAT, this.bodyOf(start, instructions)));
  }

  private bodyOf(start: number, instructions: readonly Instruction[]): Code {
    const longest = instructions.reduce((sum, it) => sum + it.cycles + longestDelayOf(it), Branch.TakenCycles);
    const guard = when(less(FUEL, fuelFor(longest)), [this.cpu.storeChanges(), this.leaveAt(start)]);
    let progress: Progress = { start, cycles: 0, instructions: 0 };
    const body = instructions.map((it) => {
      const decline = [this.settle(progress), this.leaveAt(it.address)];
      progress = { start, cycles: progress.cycles + it.cycles, instructions: progress.instructions + 1 };
      if (isTransfer(it)) return this.transfer(it, progress, decline);
      const writer = new OperationWriter(this.cpu, it, decline);
      return isCondition(it) ? this.conditional(it, writer, progress) : writer.effect();
    });
    const last = instructions[instructions.length - 1];
    if (!isTransfer(last)) body.push(this.goTo(last.address + last.length, progress));
    return [guard, body];
  }

  /** A test leaves its result in the carry, which is a constant on each side of the jump. */
  private conditional(it: Instruction, writer: OperationWriter, progress: Progress): Code {
    const { cpu } = this;
    const { holds, delay, setsCarry } = writer.test();
    const setCarry = (bit: number): Code => (setsCarry ? cpu.setWord('carry', constant(bit)) : []);
    const taken = { ...progress, cycles: progress.cycles + Branch.TakenCycles };
    const jump = (): Code => (it.destination === Branch.Return ? this.goBack(taken) : this.goTo(it.destination, taken));
    return [delay, when(holds, [setCarry(1), jump()]), setCarry(0)];
  }

  private transfer(it: Instruction, progress: Progress, decline: Code): Code {
    const { cpu } = this;
    const addressIn = (): Value => and(cpu.get(it.target), MASK_A);
    switch (it.op) {
      case Op.Goto:
        return this.goTo(it.destination, progress);
      case Op.Gosub:
        return [cpu.push(constant(it.address + it.length)), this.goTo(it.destination, progress)];
      case Op.Rtn:
        return this.goBack(progress);
      case Op.Rtnsc:
      case Op.Rtncc:
        return [cpu.setWord('carry', constant(Number(it.op === Op.Rtnsc))), this.goBack(progress)];
      case Op.JumpToRegister:
        return this.goToValue(addressIn(), progress);
      default:
        return [new Access(cpu, addressIn(), decline).readAddress(), this.goToValue(get(LOCAL.result), progress)];
    }
  }

  private goTo(address: number, progress: Progress): Code {
    const label = this.labels.get(address);
    if (address === progress.start) return [burn(fuelFor(progress.cycles, progress.instructions)), branch(REPEAT)];
    if (label && address < progress.start)
      return [set(LOCAL.block, constant(label - NO_BLOCK)), this.settle(progress), branch(DISPATCH)];
    return [this.settle(progress), label ? branch(label) : this.leaveAt(address)];
  }

  private goToValue(address: Value, progress: Progress): Code {
    return [set(LOCAL.pc, address), this.settle(progress), branch(LOOK_UP)];
  }

  private goBack(progress: Progress): Code {
    return [this.cpu.popInto(LOCAL.pc), this.settle(progress), branch(LOOK_UP)];
  }

  /** Comes before every way out of a block. */
  private settle({ cycles, instructions }: Progress): Code {
    return [this.cpu.storeChanges(), burn(fuelFor(cycles, instructions))];
  }

  private leaveAt(address: number): Code {
    return [set(LOCAL.pc, constant(address)), branch(LEAVE)];
  }
}
