// IN and OUT. Every device is eight bits wide, so a word is two ports, and a dword four.

import { STATUS_PORT } from '../../vga/registers';
import { forgetAnswers, keepPortAnswer, steadyByte, steadyPort } from './answers';
import { noteOfInstruction } from './guards';
import * as pins from './pins';
import { cpu } from './state';
import { History, STEADY_BYTE, Width } from './terms';
import { inputFromVga, outputToVga, readStatusAgain } from './video';

/** When this runs out, `retrace.ts` looks whether the program is only waiting. */
export let statusReadsLeft: i32 = 1;

export function allowStatusReads(count: i32): void {
  statusReadsLeft = count;
}

function readFromBoard(port: i32): i32 {
  forgetAnswers();
  const byte = pins.readPort(port);
  if (byte & STEADY_BYTE) keepPortAnswer(port, byte & 0xff);
  return byte & 0xff;
}

export function input(port: i32, width: i32): i32 {
  if (width === Width.Dword) return input(port, Width.Word) | (input((port + 2) & 0xffff, Width.Word) << 16);
  if (port === steadyPort && width === Width.Byte) {
    noteOfInstruction(History.Kept);
    return steadyByte;
  }
  const value = inputFromVga(port, width, cpu.budget);
  if (value >= 0) {
    noteOfInstruction(History.Video);
    if (port === STATUS_PORT) statusReadsLeft--;
    return value;
  }
  const low = readFromBoard(port);
  return width === Width.Word ? low | (readFromBoard((port + 1) & 0xffff) << 8) : low;
}

/** For translated code. Gives -1 if it takes the interpreter. */
export function inputInKernel(port: i32, width: i32, budget: i32): i32 {
  if (port === steadyPort && width === Width.Byte) return steadyByte;
  if (port !== STATUS_PORT || width !== Width.Byte) return inputFromVga(port, width, budget);
  return --statusReadsLeft > 0 ? inline.always(readStatusAgain(budget)) : -1;
}

export function output(port: i32, width: i32, value: i32): void {
  if (width === Width.Dword) {
    output(port, Width.Word, value);
    output((port + 2) & 0xffff, Width.Word, value >> 16);
  } else if (outputToVga(port, width, cpu.budget, value & width)) noteOfInstruction(History.Video);
  else {
    forgetAnswers();
    pins.writePort(port, value & 0xff);
    if (width === Width.Word) pins.writePort((port + 1) & 0xffff, (value >> 8) & 0xff);
  }
}
