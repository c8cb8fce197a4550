// The instructions that reach outside the processor. Left out: devices that answer a bus command or a service poll, and
// IN's need of an even address.

import { configure, resetModules, unconfigure } from '../chip/controller';
import { lowNibbles } from '../chip/fields';
import * as pins from '../chip/pins';
import { addressIn, cpu, Instruction, pop } from '../chip/state';
import { Op, Register, RunEnd } from '../chip/terms';
import { remap } from '../quick/cache';
import { targetOf, width } from './operands';

function output(it: Instruction): void {
  cpu.out = (cpu.out & ~u32(lowNibbles(width(it.field)))) | u32(targetOf(it));
  pins.writeOut(cpu.out);
}

/** Each may move the next interrupt, so it ends the run. */
// biome-ignore format: a line an operation
export function tellDevices(it: Instruction): void {
  switch (it.op) {
    case Op.Out: output(it); break;
    case Op.Shutdn: pins.shutDown(); break;
    case Op.Inton: pins.allowKeys(); break;
    case Op.Intoff: pins.holdBackKeys(); break;
    case Op.Rsi: pins.rearmKeys(); break;
    case Op.Rti: pins.endInterrupt(); cpu.pc = pop(); break;
  }
  cpu.stop = RunEnd.Look;
}

// biome-ignore format: a line an operation
export function tellController(op: Op): void {
  switch (op) {
    case Op.Config: configure(addressIn(Register.C)); break;
    case Op.Uncnfg: unconfigure(addressIn(Register.C)); break;
    case Op.Reset: resetModules(); break;
  }
  remap();
}
