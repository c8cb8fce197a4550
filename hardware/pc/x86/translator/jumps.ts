// Translations of near jumps, calls and returns. Each ends a block.

import { type Code, when } from '../../../rig/wasm/code';
import { add, and, isZero, set, type Term, unequal, type Value } from '../../../rig/wasm/i32';
import { Op, Operand, Taken } from '../kernel/terms';
import { conditionOf, zero } from './flags';
import { drop, Local, peek, prepare, push, read, type Site, setWord, type Translation, word } from './site';

const destinationOf = ({ instruction, next }: Site): number => (next + instruction.immediate) & 0xffff;

const jumpIf = (site: Site, condition: Value): Code => [
  when(condition, site.goTo(destinationOf(site), Taken.Clocks)),
  site.goTo(site.next),
];

const loopIf =
  (mayGoOn: Term): Translation =>
  (site) => [setWord(Operand.Cx, add(word(Operand.Cx), -1)), jumpIf(site, and(unequal(word(Operand.Cx), 0), mayGoOn))];

const readDestination = (site: Site): Code => [
  prepare(site),
  set(Local.Ip, read(site.instruction, site.instruction.target)),
];

export const JUMPS: Partial<Record<Op, Translation>> = {
  [Op.JumpIf]: (site) => jumpIf(site, conditionOf(site.instruction.opcode)),
  [Op.Jcxz]: (site) => jumpIf(site, isZero(word(Operand.Cx))),
  [Op.Loop]: loopIf(1),
  [Op.Loope]: loopIf(zero),
  [Op.Loopne]: loopIf(isZero(zero)),
  [Op.Jump]: (site) => site.goTo(destinationOf(site)),
  [Op.JumpTo]: (site) => [readDestination(site), site.goToComputed()],
  [Op.Call]: (site) => [push(site, site.next), site.goTo(destinationOf(site))],
  [Op.CallTo]: (site) => [readDestination(site), push(site, site.next), site.goToComputed()],
  [Op.Ret]: (site) => [peek(site, Local.Ip), drop(2 + site.instruction.immediate), site.goToComputed()],
};
