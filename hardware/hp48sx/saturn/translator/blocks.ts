// Lays operations out as one function. A block runs from where something jumps in, and is begun only if the budget covers
// all of it, so its cycles are counted just where it is left. A jump ahead goes straight to its block. Any other looks for
// the block's mark among the kernel's operations, and leaves the function if there is none.

import { block, branch, type Code, cases, get, type Label, loop, set, type Value, when } from '../../../rig/wasm/code';
import { and, constant, isZero, less, load, multiply, narrow, shiftRight, unequal } from '../../../rig/wasm/i64';
import { Kind } from '../kernel/quick/kinds';
import { Access } from './accesses';
import { OperationWriter } from './operations';
import { burn, FUEL, fuelFor, LOCAL, MASK_A, type Op, type Registers, WORD_BYTES } from './registers';
import { longestDelayOf } from './spans';

const [LEAVE, LOOK_UP, REPEAT, FIRST_BLOCK]: readonly Label[] = [1, 2, 3, 4];
const PC: Value = get(LOCAL.pc);

/** How far a block has got. */
interface Progress {
  readonly start: number;
  readonly cycles: number;
  readonly instructions: number;
}

const count = ({ cycles, instructions }: Progress): Code => burn(fuelFor(cycles, instructions));
const isCondition = ({ kind }: Op): boolean => kind >= Kind.IfEqualA && kind <= Kind.IfNoCarry;
const isTransfer = ({ kind }: Op): boolean => kind >= Kind.Jump && kind <= Kind.JumpThrough;
const hasTarget = (op: Op): boolean => isCondition(op) || op.kind === Kind.Jump || op.kind === Kind.Call;

/** A block starts at each target, and wherever else the code can only have been reached by a jump or a return. */
function startsOf(ops: readonly Op[]): number[] {
  const targets = new Set(ops.filter(hasTarget).map(({ value }) => value));
  const runInto = new Set(ops.filter((op) => !isTransfer(op)).map(({ address, length }) => address + length));
  const addresses = ops.map(({ address }) => address);
  return addresses.filter((address) => targets.has(address) || !runInto.has(address)).sort((a, b) => a - b);
}

export class BlockWriter {
  /** The addresses of the blocks, in rising order. */
  readonly starts: readonly number[];
  private readonly ops: ReadonlyMap<number, Op>;
  private readonly labels: ReadonlyMap<number, Label>;

  constructor(
    private readonly cpu: Registers,
    ops: readonly Op[],
  ) {
    this.starts = startsOf(ops);
    this.ops = new Map(ops.map((op) => [op.address, op]));
    this.labels = new Map(this.starts.map((start, number) => [start, FIRST_BLOCK + number]));
  }

  write(): Code {
    const { cpu } = this;
    const [marks, place] = [cpu.kernel.OPS.value, multiply(PC, cpu.kernel.OP_BYTES.value)];
    // An operation's value is in its second word.
    const number = shiftRight(load(WORD_BYTES, marks + WORD_BYTES, place), cpu.kernel.VALUE_SHIFT.value);
    const blocks = this.starts.map((start) => this.blockAt(start));
    const dispatch = [
      when(unequal(load(1, marks, place), Kind.Translated), branch(LEAVE)),
      cases(narrow(number), [...this.labels.values()], blocks),
    ];
    return [cpu.enter(), block(LEAVE, loop(LOOK_UP, dispatch)), cpu.leave()];
  }

  private opsFrom(start: number): Op[] {
    const ops: Op[] = [];
    for (let op = this.ops.get(start); op; ) {
      ops.push(op);
      const next: number = op.address + op.length;
      op = isTransfer(op) || this.labels.has(next) ? undefined : this.ops.get(next);
    }
    return ops;
  }

  private blockAt(start: number): Code {
    const ops = this.opsFrom(start);
    let progress: Progress = { start, cycles: 0, instructions: 0 };
    const body = ops.map((op) => {
      const decline = [count(progress), this.leaveAt(op.address)];
      progress = { start, cycles: progress.cycles + op.cycles, instructions: progress.instructions + 1 };
      if (isTransfer(op)) return this.transfer(op, progress, decline);
      const writer = new OperationWriter(this.cpu, op, decline);
      return isCondition(op) ? this.conditional(op, writer.test(), progress) : writer.effect();
    });
    const last = ops[ops.length - 1];
    if (!isTransfer(last)) body.push(this.goTo(last.address + last.length, progress));
    const longest = ops.reduce(
      (sum, op) => sum + longestDelayOf(this.cpu, op),
      progress.cycles + this.cpu.kernel.TAKEN_CYCLES.value,
    );
    const guarded = [when(less(FUEL, fuelFor(longest)), this.leaveAt(start)), this.cpu.block(body)];
    return ops.some((op) => hasTarget(op) && op.value === start) ? loop(REPEAT, guarded) : guarded;
  }

  private conditional(op: Op, test: Code, progress: Progress): Code {
    const carry = this.cpu.word('carry');
    const taken = { ...progress, cycles: progress.cycles + this.cpu.kernel.TAKEN_CYCLES.value };
    const jump = op.value === this.cpu.kernel.RETURN.value ? this.goBack(taken) : this.goTo(op.value, taken);
    return [test, when(op.kind === Kind.IfNoCarry ? isZero(carry) : narrow(carry), jump)];
  }

  private transfer(op: Op, progress: Progress, decline: Code): Code {
    const { cpu } = this;
    const addressIn = (): Value => and(cpu.get(op.r), MASK_A);
    switch (op.kind) {
      case Kind.Jump:
        return this.goTo(op.value, progress);
      case Kind.Call:
        return [cpu.push(constant(op.address + op.length)), this.goTo(op.value, progress)];
      case Kind.Return:
        return this.goBack(progress);
      case Kind.ReturnWithCarry:
        return [cpu.setWord('carry', constant(op.s)), this.goBack(progress)];
      case Kind.JumpToRegister:
        return this.goToValue(addressIn(), progress);
      default:
        return [new Access(cpu, addressIn(), decline).readAddress(), this.goToValue(get(LOCAL.result), progress)];
    }
  }

  private goTo(address: number, progress: Progress): Code {
    const label = this.labels.get(address);
    if (label && address < progress.start) return this.goToValue(constant(address), progress);
    return [count(progress), label ? branch(address === progress.start ? REPEAT : label) : this.leaveAt(address)];
  }

  private goToValue(address: Value, progress: Progress): Code {
    return [set(LOCAL.pc, address), count(progress), branch(LOOK_UP)];
  }

  private goBack(progress: Progress): Code {
    return [this.cpu.popInto(LOCAL.pc), count(progress), branch(LOOK_UP)];
  }

  private leaveAt(address: number): Code {
    return [set(LOCAL.pc, constant(address)), branch(LEAVE)];
  }
}
