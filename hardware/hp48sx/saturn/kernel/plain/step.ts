// The plain core: every instruction, fetched and carried out a nibble at a time. This file is the opcode map.
import { Field, isField } from '../chip/fields';
import { A, addressIn, C, cpu, MODULE_MISSING, pointerNamed, pop, push, Stop } from '../chip/state';
import { addConstant, addition, halveField, logic, move, rotate, shiftOrNegate, subtraction } from './arithmetic';
import { addPToC, clearHardwareStatus, moveP, moveStatus, onBit, setMode, setStatusBit, stepP } from './flags';
import {
  branch,
  callBy,
  callTo,
  jumpBy,
  jumpThrough,
  jumpTo,
  movePc,
  returnFromCall,
  test,
  testEquality,
  testOrder,
} from './jumps';
import { fetch, refuse, setField, spend, width } from './operands';
import {
  configureModule,
  identifyModule,
  input,
  output,
  pollForService,
  resetBus,
  resetKeyInterrupts,
  returnFromInterrupt,
  sleep,
  switchKeyInterrupts,
  unconfigureModule,
} from './system';
import { loadConstant, loadPointer, movePointer, moveScratch, stepPointer, transfer, transferField } from './transfers';

const D0: u32 = pointerNamed(0);
const D1: u32 = pointerNamed(1);

function returns(k: u32): void {
  if (k === 0x0) cpu.hst |= MODULE_MISSING;
  else if (k !== 0x1) cpu.carry = u32(k === 0x2);
  returnFromCall();
}

function moveReturnStack(k: u32): void {
  if (k === 0x6) push(addressIn(C));
  else setField(C, Field.A, pop());
  spend(8);
}

function after0E(field: Field): void {
  if (isField(field)) logic(field, fetch());
  else refuse();
}

function after0(k: u32): void {
  if (k < 0x4) returns(k);
  else if (k < 0x6) setMode(k === 0x5);
  else if (k < 0x8) moveReturnStack(k);
  else if (k < 0xc) moveStatus(k);
  else if (k < 0xe) stepP(k === 0xc ? 1 : -1);
  else if (k === 0xe) after0E(fetch());
  else returnFromInterrupt();
}

function after14(k: u32): void {
  transferField(k, k < 8 ? Field.A : Field.B, 12);
}

function after1(k: u32): void {
  if (k < 0x3) moveScratch(k, Field.W, 3);
  else if (k === 0x3) movePointer(fetch());
  else if (k === 0x4) after14(fetch());
  else if (k === 0x5) transfer(fetch());
  else if (k < 0x8) stepPointer(k === 0x6 ? D0 : D1, fetch() + 1);
  else if ((k & 3) === 0) stepPointer(k === 0x8 ? D0 : D1, -fetch() - 1);
  else loadPointer(k < 0xc ? D0 : D1, (k & 3) === 1 ? 2 : (k & 3) + 2);
}

function after808(k: u32): void {
  if (k === 0x0 || k === 0xf) switchKeyInterrupts(k === 0x0);
  else if (k === 0x1) resetKeyInterrupts();
  else if (k === 0x2) loadConstant(A, 6);
  else if (k === 0x3 || k === 0xd) spend(7);
  else if (k < 0xc) onBit(k < 0x8 ? A : C, k);
  else jumpThrough(k === 0xc ? A : C);
}

function after80(k: u32): void {
  if (k < 0x2) output(k === 0x0 ? 1 : 3);
  else if (k < 0x4) input(k === 0x2 ? A : C);
  else if (k === 0x4) unconfigureModule();
  else if (k === 0x5) configureModule();
  else if (k === 0x6) identifyModule();
  else if (k === 0x7) sleep();
  else if (k === 0x8) after808(fetch());
  else if (k === 0x9) addPToC();
  else if (k === 0xa) resetBus();
  else if (k === 0xb) spend(6);
  else if (k === 0xe) pollForService();
  else moveP(k !== 0xd, k !== 0xc);
}

function after81(k: u32): void {
  if (k < 0x8 || k > 0xb) {
    rotate(k);
    return;
  }
  const next = fetch();
  if (k === 0x8) addConstant(next, fetch(), fetch() + 1);
  else if (k === 0x9) halveField(next);
  else if (k === 0xa) moveScratch(fetch(), next, 6);
  else movePc(next);
}

function after8(k: u32): void {
  if (k === 0x0) after80(fetch());
  else if (k === 0x1) after81(fetch());
  else if (k === 0x2) clearHardwareStatus();
  else if (k === 0x3) test((cpu.hst & fetch()) === 0, 6);
  else if (k < 0x6) setStatusBit(k === 0x5);
  else if (k < 0x8) test(((cpu.st >> fetch()) & 1) === (k & 1), 7);
  else if (k < 0xa) test((cpu.p === fetch()) === (k === 0x9), 6);
  else if (k === 0xa) testEquality(Field.A, fetch());
  else if (k === 0xb) testOrder(Field.A, fetch());
  else if (k === 0xc) jumpBy(4, 14);
  else if (k === 0xd) jumpTo(fetch(5), 14);
  else if (k === 0xe) callBy(4, 14);
  else callTo(fetch(5), 15);
}

function after9(code: u32): void {
  if (code < 8) testEquality(code, fetch());
  else testOrder(code & 7, fetch());
}

/** The four rows of operations, in the order of their two-nibble forms `Ck` to `Fk`. */
function operate(row: u32, field: Field): void {
  if (row === 0) addition(field, fetch());
  else if (row === 1) move(field, fetch());
  else if (row === 2) subtraction(field, fetch());
  else shiftOrNegate(field, fetch());
  spend(field === Field.A ? 7 : 3 + width(field));
}

function afterAOrB(k: u32, code: u32): void {
  operate(2 * (k & 1) + (code >> 3), code & 7);
}

function loadP(): void {
  cpu.p = fetch();
  spend(2);
}

/** An undefined instruction leaves PC at its own first nibble. */
export function step(): void {
  const start = cpu.pc;
  const k = fetch();
  if (k === 0x0) after0(fetch());
  else if (k === 0x1) after1(fetch());
  else if (k === 0x2) loadP();
  else if (k === 0x3) loadConstant(C, 3);
  else if (k < 0x6) branch((cpu.carry !== 0) === (k === 0x4), 3);
  else if (k === 0x6) jumpBy(3, 11);
  else if (k === 0x7) callBy(3, 12);
  else if (k === 0x8) after8(fetch());
  else if (k === 0x9) after9(fetch());
  else if (k < 0xc) afterAOrB(k, fetch());
  else operate(k & 3, Field.A);
  if (cpu.stop === Stop.Undefined) cpu.pc = start;
  else cpu.executed++;
}
