// Writes a region as one WASM function, which keeps the registers in locals and can be entered at any of its blocks.
// It stops where the interpreter would have, with the same count of clocks and instructions, or sooner.

import { block, branch, type Code, cases, type Label, loop, when } from '../../../rig/wasm/code';
import {
  above,
  add,
  and,
  atMost,
  constant,
  equal,
  get,
  load,
  or,
  set,
  shiftLeft,
  shiftRight,
  store,
  unequal,
  type Value,
} from '../../../rig/wasm/i32';
import type { Frame } from '../../../rig/wasm/module';
import { Area, type Op, Operand } from '../kernel/terms';
import { JUMPS } from './jumps';
import { type Block, TRANSLATIONS } from './region';
import { isSegment, limitOf, localOf, registersOf } from './registers';
import { fieldAt, HELPERS, Local, type Setting } from './site';
import type { Tallies } from './tallies';

/** The parameter is the number of the block to enter. */
export const FRAME: Frame = { parameters: [32], locals: { count: localOf(Operand.Gs), bits: 32 }, helpers: HELPERS };
/** `AGAIN` is the start of the same block. */
const RETURN: Label = 1;
const LEAVE: Label = 2;
const DISPATCH: Label = 3;
const AGAIN: Label = 4;
const FIRST_BLOCK: Label = 5;
const FIELDS = [
  [Local.Ip, fieldAt('ip')],
  [Local.Budget, fieldAt('budget')],
  [Local.Executed, fieldAt('executed')],
  [Local.Result, fieldAt('result')],
  [Local.Carries, fieldAt('carries')],
];

/** A word of `Area.Entries`. */
export const entryOf = (region: number, blockNumber: number): number => (region << 16) | blockNumber;
export const regionIn = (entry: Value): Value => shiftRight(entry, 16);
export const blockIn = (entry: Value): Value => and(entry, 0xffff);

function loadCpu(setting: Setting): Code {
  const registers = registersOf(setting);
  const dataSegments = registers.filter((at) => isSegment(at) && at !== Operand.Cs);
  const tooHigh = dataSegments.map((at) => above(load(4, at), limitOf(at, setting)));
  const size = setting.isWide ? 4 : 2;
  return [
    when(or(unequal(load(4, Operand.Cs), setting.segment), ...tooHigh), branch(RETURN)),
    registers.map((at) => set(localOf(at), isSegment(at) ? shiftLeft(load(4, at), 4) : load(size, at))),
    FIELDS.map(([local, at]) => set(local, load(4, at))),
  ];
}

function storeCpu(setting: Setting): Code {
  const changeable = registersOf(setting).filter((at) => at !== Operand.Cs && at !== Operand.Ss);
  const size = setting.isWide ? 4 : 2;
  return [
    changeable.map((at) =>
      isSegment(at) ? store(4, at, shiftRight(get(localOf(at)), 4)) : store(size, at, get(localOf(at))),
    ),
    FIELDS.map(([local, at]) => store(4, at, get(local))),
  ];
}

const leaveAt = (offset: number): Code => [set(Local.Ip, constant(offset)), branch(LEAVE)];

function blockCode(
  { start, instructions }: Block,
  setting: Setting,
  jump: (offset: number) => Code,
  jumpComputed: Code,
  tallies?: Tallies,
): Code {
  const spend = (spent: number, count: number, isTaken = false): Code => {
    if (count === 0) return [];
    return [
      set(Local.Budget, add(get(Local.Budget), -spent)),
      set(Local.Executed, add(get(Local.Executed), count)),
      tallies?.count({ address: 16 * setting.segment + start, instructions, count, isTaken }) ?? [],
    ];
  };
  let offset = start;
  let clocks = 0;
  const body = instructions.map((instruction, at) => {
    const giveUp = [spend(clocks, at), leaveAt(offset)];
    offset += instruction.length;
    clocks += instruction.clocks;
    const goTo = (destination: number, moreClocks = 0): Code => [
      spend(clocks + moreClocks, at + 1, moreClocks > 0),
      jump(destination),
    ];
    const goToComputed = (): Code => [spend(clocks, at + 1), jumpComputed];
    const leave = (): Code => [spend(clocks, at + 1), leaveAt(offset)];
    const budget = add(get(Local.Budget), -clocks);
    const site = {
      setting,
      instruction,
      previous: instructions[at - 1],
      next: offset,
      budget,
      executed: add(get(Local.Executed), at + 1),
      giveUp,
      leave,
      goTo,
      goToComputed,
    };
    return TRANSLATIONS[instruction.op as Op]?.(site) ?? [];
  });
  const last = instructions[instructions.length - 1];
  return [
    when(atMost(get(Local.Budget), clocks - last.clocks), leaveAt(start)),
    body,
    last.op in JUMPS ? [] : [spend(clocks, instructions.length), jump(offset)],
  ];
}

/** Blocks nest so that a jump forward is a plain branch. One backward, or to a computed place, goes by the table. */
export function functionOf(blocks: readonly Block[], setting: Setting, region: number, tallies?: Tallies): Code {
  const labels: Label[] = blocks.map((_, number) => FIRST_BLOCK + number);
  const numbers = new Map(blocks.map(({ start }, number) => [start, number]));
  const jumpFrom = (from: number) => (offset: number) => {
    const to = numbers.get(offset);
    if (to === undefined) return leaveAt(offset);
    if (to === from) return branch(AGAIN);
    return to > from ? branch(labels[to]) : [set(Local.Block, constant(to)), branch(DISPATCH)];
  };
  const entry = get(Local.Value);
  const jumpComputed = [
    set(Local.Value, load(4, Area.Entries + 4 * 16 * setting.segment, shiftLeft(get(Local.Ip), 2))),
    when(equal(regionIn(entry), region), [set(Local.Block, blockIn(entry)), branch(DISPATCH)]),
    branch(LEAVE),
  ];
  const bodies = blocks.map((each, number) =>
    loop(AGAIN, blockCode(each, setting, jumpFrom(number), jumpComputed, tallies)),
  );
  const body = cases(get(Local.Block), labels, bodies);
  return block(RETURN, [loadCpu(setting), block(LEAVE, loop(DISPATCH, body)), storeCpu(setting)]);
}
