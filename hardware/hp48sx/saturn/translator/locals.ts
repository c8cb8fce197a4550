// The processor's state as translated code has it. A block takes the registers that it reads into locals as it begins, and
// stores those that it has changed as it is left. Locals that last between blocks are slower: each jump spills them all.

import { type Kernel, RECORDS } from '#kernels/saturn';
import type { Bits, Piece } from '../../../rig/wasm/code';
import { type Code, call } from '../../../rig/wasm/code';
import {
  add,
  and,
  constant,
  get,
  load,
  not,
  or,
  set,
  shiftLeft,
  shiftRight,
  store,
  subtract,
  type Value,
} from '../../../rig/wasm/i64';
import type { Frame, Signature } from '../../../rig/wasm/module';
import { Register } from '../kernel/chip/terms';

/** With the address that it is at. */
export type Instruction = Readonly<Record<(typeof RECORDS.Instruction)[number] | 'address', number>>;
type Word = (typeof RECORDS.Cpu)[number];

export const LOCAL = { pc: 0, block: 1, fuel: 2, one: 3, other: 4, result: 5 } as const;

/** What is too long to repeat at each use is left to the quick core's own functions. */
// biome-ignore format: a line a function
const HELPERS = {
  decimalSum: [[64, 64, 64], [64]],
  decimalDifference: [[64, 64, 64], [64]],
  readPlace: [[32, 32], [64]],
  writePlace: [[32, 32, 64], []],
} as const satisfies Partial<Record<keyof Kernel, Signature>>;

/** It has the locals of `LOCAL`, and room for every register. */
export const FRAME: Frame = { locals: { count: 32, bits: 64 }, helpers: HELPERS };

export const MASK_A: Value = constant(0xfffff);
export const WORD_BYTES = 4;
const REGISTER_BYTES = 8;
const LAST_SLOT: Value = constant(7);
/** The fuel holds the budget, above these bits. They start as ones, and count the instructions down. */
const FUEL_SHIFT = 20;
const NONE_EXECUTED: Value = constant(2 ** FUEL_SHIFT - 1);
export const FUEL: Value = get(LOCAL.fuel);

export function help<Leaves extends 64 | 'nothing' = 64>(
  name: keyof typeof HELPERS,
  ...args: Piece<Bits>[]
): Piece<Leaves> {
  return call(Object.keys(HELPERS).indexOf(name), args);
}

export function fuelFor(cycles: number, instructions = 0): Value {
  return constant(cycles * 2 ** FUEL_SHIFT + instructions);
}

export function burn(fuel: Value): Code {
  return set(LOCAL.fuel, subtract(FUEL, fuel));
}

export function burnCycles(cycles: Value): Code {
  return burn(shiftLeft(cycles, FUEL_SHIFT));
}

/** A register's place in the kernel's memory, and in the locals. */
interface Home {
  readonly bytes: 4 | 8;
  readonly address: number;
  readonly local: number;
}

/** It must be asked for reads and writes in the order in which they will run. */
export class Locals {
  private readonly cpu: number;
  private readonly homes = new Map<number, Home>();
  private readonly needed = new Set<Home>();
  private readonly changed = new Set<Home>();

  constructor(readonly kernel: Kernel) {
    this.cpu = kernel.registers();
  }

  enter(): Code {
    const fuel = or(shiftLeft(this.word('budget'), FUEL_SHIFT), NONE_EXECUTED);
    return this.block([set(LOCAL.pc, this.word('pc')), set(LOCAL.fuel, fuel)]);
  }

  leave(): Code {
    return this.block([
      this.setWord('pc', get(LOCAL.pc)),
      this.setWord('budget', shiftRight(FUEL, FUEL_SHIFT)),
      this.setWord('executed', add(this.word('executed'), and(not(FUEL), NONE_EXECUTED))),
      this.storeChanges(),
    ]);
  }

  /** Ends a block: gives its code, after the loads that it has turned out to need. */
  block(body: Code): Code {
    const loads = [...this.needed].map((home) => set(home.local, load(home.bytes, home.address)));
    this.needed.clear();
    this.changed.clear();
    return [loads, body];
  }

  loadChanged(): void {
    for (const home of this.changed) this.needed.add(home);
  }

  storeChanges(): Code {
    return [...this.changed].map((home) => store(home.bytes, home.address, get(home.local)));
  }

  addressOf(name: Word): number {
    return this.cpu + WORD_BYTES * RECORDS.Cpu.indexOf(name);
  }

  word(name: Word): Value {
    return this.read(this.homeOfWord(name));
  }

  setWord(name: Word, value: Value): Code {
    return this.write(this.homeOfWord(name), value);
  }

  get(register: Register): Value {
    return register === Register.Zero ? constant(0) : this.read(this.homeAt(this.cpu + register, REGISTER_BYTES));
  }

  /** Replaces the bits of the mask, and leaves the others. */
  merge(register: Register, value: Value, mask: Value): Code {
    const merged = or(and(this.get(register), not(mask)), and(value, mask));
    return this.write(this.homeAt(this.cpu + register, REGISTER_BYTES), merged);
  }

  push(address: Value): Code {
    const top = get(LOCAL.one);
    return [
      set(LOCAL.one, and(subtract(this.word('top'), 1), LAST_SLOT)),
      this.setWord('top', top),
      store(WORD_BYTES, this.kernel.RETURN_STACK.value, address, shiftLeft(top, 2)),
    ];
  }

  popInto(index: number): Code {
    const top = get(LOCAL.one);
    const stack = this.kernel.RETURN_STACK.value;
    return [
      set(LOCAL.one, this.word('top')),
      set(index, load(WORD_BYTES, stack, shiftLeft(top, 2))),
      store(WORD_BYTES, stack, 0, shiftLeft(top, 2)),
      this.setWord('top', and(add(top, 1), LAST_SLOT)),
    ];
  }

  private read(home: Home): Value {
    if (!this.changed.has(home)) this.needed.add(home);
    return get(home.local);
  }

  private write(home: Home, value: Value): Code {
    this.changed.add(home);
    return set(home.local, value);
  }

  private homeOfWord(name: Word): Home {
    return this.homeAt(this.addressOf(name), WORD_BYTES);
  }

  private homeAt(address: number, bytes: Home['bytes']): Home {
    const home = this.homes.get(address) ?? { bytes, address, local: Object.keys(LOCAL).length + this.homes.size };
    this.homes.set(address, home);
    return home;
  }
}
