// Translations of near jumps, calls and returns, and of an INT that the kernel repeats. Each ends a block.

import { type Code, when } from '../../../rig/wasm/code';
import {
  add,
  and,
  constant,
  get,
  isZero,
  load,
  set,
  store,
  subtract,
  type Term,
  unequal,
  type Value,
} from '../../../rig/wasm/i32';
import { Op, Operand, Width } from '../kernel/terms';
import { conditionOf, zero } from './flags';
import { moveSp, peek, prepare, push, read } from './operands';
import { addToRegister, localOf, readRegister, whole } from './registers';
import { callKernel, fieldAt, Local, type Site, type Translation } from './site';

const destinationOf = ({ instruction, next }: Site): number => (next + instruction.immediate) & Width.Word;
const counter = (site: Site): Value => readRegister(site, Operand.Cx, site.instruction.addressWidth);

const jumpIf = (site: Site, condition: Value): Code => [
  when(condition, site.goTo(destinationOf(site), site.setting.traits.takenClocks)),
  site.goTo(site.next),
];

const loopIf = (site: Site, mayGoOn: Term): Code => [
  addToRegister(site, Operand.Cx, site.instruction.addressWidth, -1),
  jumpIf(site, and(unequal(counter(site), 0), mayGoOn)),
];

const readDestination = (site: Site): Code => [prepare(site), set(Local.Ip, read(site, site.instruction.target))];

/** A destination of 32 bits may be past the segment's limit, and is rare in real mode. */
const near =
  (translation: Translation): Translation =>
  (site) =>
    site.instruction.fullWidth === Width.Word ? translation(site) : undefined;

const CALL_REGISTERS: readonly Operand[] = [Operand.Ax, Operand.Bx, Operand.Cx, Operand.Dx, Operand.Sp];

/** The kernel repeats a call on its own record of the processor, so what it needs is put there first. */
const repeatCall: Translation = (site) => {
  const { instruction, setting, next, budget, executed } = site;
  if (!instruction.isKept) return undefined;
  const size = setting.isWide ? 4 : 2;
  const gained = (name: 'budget' | 'executed', before: Value): Value => subtract(load(4, fieldAt(name)), before);
  return [
    CALL_REGISTERS.map((register) => store(size, register, whole(register))),
    store(4, Operand.Ds, readRegister(site, Operand.Ds, Width.Word)),
    store(4, fieldAt('result'), get(Local.Result)),
    store(4, fieldAt('carries'), get(Local.Carries)),
    store(4, fieldAt('budget'), budget),
    store(4, fieldAt('executed'), executed),
    when(isZero(callKernel<32>('repeatCall', constant(instruction.immediate), constant(next))), site.giveUp),
    set(localOf(Operand.Ax), load(size, Operand.Ax)),
    set(Local.Result, load(4, fieldAt('result'))),
    set(Local.Carries, load(4, fieldAt('carries'))),
    set(Local.Budget, add(get(Local.Budget), gained('budget', budget))),
    set(Local.Executed, add(get(Local.Executed), gained('executed', executed))),
    site.goTo(next),
  ];
};

export const JUMPS: Partial<Record<Op, Translation>> = {
  [Op.JumpIf]: near((site) => jumpIf(site, conditionOf(site))),
  [Op.Jcxz]: near((site) => jumpIf(site, isZero(counter(site)))),
  [Op.Loop]: near((site) => loopIf(site, 1)),
  [Op.Loope]: near((site) => loopIf(site, zero)),
  [Op.Loopne]: near((site) => loopIf(site, isZero(zero))),
  [Op.Jump]: near((site) => site.goTo(destinationOf(site))),
  [Op.JumpTo]: near((site) => [readDestination(site), site.goToComputed()]),
  [Op.Call]: near((site) => [push(site, site.next), site.goTo(destinationOf(site))]),
  [Op.CallTo]: near((site) => [readDestination(site), push(site, site.next), site.goToComputed()]),
  [Op.Ret]: near((site) => [peek(site, Local.Ip), moveSp(site, 2 + site.instruction.immediate), site.goToComputed()]),
  [Op.Int]: repeatCall,
};
