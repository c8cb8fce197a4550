// The processor's way to the VGA, whose kernel is linked into this one so that no access has to leave WASM.

import { advanceBeamTo, isBlankedAt, isOnShownLine, untilVerticalEdge } from '../../vga/kernel/beam';
import { readVgaPort, writeVgaPort } from '../../vga/kernel/ports';
import { loadPlanes, placeOf } from '../../vga/kernel/state';
import { OUTSIDE, offsetAt, writeWindow } from '../../vga/kernel/window';
import { BLANKING, FIRST_PORT, LAST_PORT, RETRACE, SEQUENCER_PORT, STATUS_PORT } from '../../vga/registers';
import { NONE, questions } from './answers';
import { noteInJournal } from './journal';
import { cpu } from './state';
import { Area, Width } from './terms';

/** The board sets these for each run, so they are no part of the state. Times are from the start of the tick. */
let runEnd: i64 = 0;
let clocksATick: i64 = 0;
let timerClocksATick: i64 = 0;

/** The last status, and the least budget at which only its blanking can differ, if nothing outside has been asked or told since. */
let status: i32 = 0;
let isStatusShown: bool = false;
let statusEdge: i32 = 0;
let statusQuestions: i32 = NONE;

/** Lets a run that ends so many clocks into its tick reach the VGA's ports without the board. */
export function openVgaPorts(end: i32, processorClocks: i32, timerClocks: i32): void {
  runEnd = end;
  clocksATick = processorClocks;
  timerClocksATick = timerClocks;
}

export function closeVgaPorts(): void {
  clocksATick = 0;
}

export function areVgaPortsOpen(): bool {
  return clocksATick !== 0;
}

function timerClocksAt(budget: i32): i32 {
  return i32(min(((runEnd - budget) * timerClocksATick) / clocksATick, timerClocksATick));
}

/** Whether the ports of an IN or an OUT are open. If so, the beam is brought to the time when `budget` is left of the run. */
function reachPorts(port: i32, width: i32, budget: i32): bool {
  const last = width === Width.Word ? port + 1 : port;
  if (clocksATick === 0 || port < FIRST_PORT || last > LAST_PORT) return false;
  cpu.hasSideEffect = 1;
  // Only the CRT controller and the status have to do with time, and they are not in the sequencer's row of ports.
  if (port >> 4 !== SEQUENCER_PORT >> 4) advanceBeamTo(timerClocksAt(budget));
  return true;
}

/** Gives -1 if the board must be asked instead. */
export function inputFromVga(port: i32, width: i32, budget: i32): i32 {
  if (!inline.always(reachPorts(port, width, budget))) return -1;
  const low = readVgaPort(port);
  return width === Width.Word ? low | (readVgaPort(port + 1) << 8) : low;
}

/** For translated code, which may read the status millions of times between two of the beam's vertical edges. */
export function readStatusAgain(budget: i32): i32 {
  if (budget >= statusEdge && questions === statusQuestions) {
    cpu.hasSideEffect = 1;
    return isStatusShown ? (status & ~BLANKING) | i32(isBlankedAt(timerClocksAt(budget))) : status;
  }
  const isRepeat = questions === statusQuestions;
  statusQuestions = questions;
  status = inputFromVga(STATUS_PORT, Width.Byte, budget);
  isStatusShown = isOnShownLine();
  statusEdge = isRepeat && u32(status) <= u32(BLANKING | RETRACE) ? budget - steadyStatusClocks() : i32.MAX_VALUE;
  return status;
}

/** Says whether it took it. */
export function outputToVga(port: i32, width: i32, budget: i32, value: i32): bool {
  if (!inline.always(reachPorts(port, width, budget))) return false;
  statusQuestions = NONE;
  store<i32>(Area.Chained, 0);
  inline.always(writeVgaPort(port, value));
  if (width === Width.Word) inline.always(writeVgaPort(port + 1, value >> 8));
  return true;
}

/** The processor's clocks for which the status can change in no bit but that of horizontal blanking. */
export function steadyStatusClocks(): i32 {
  return i32((i64(untilVerticalEdge() - 1) * clocksATick) / timerClocksATick);
}

export function storeInWindow(address: i32, value: i32): void {
  const offset = cpu.isWatched ? offsetAt(address) : OUTSIDE;
  const before = offset === OUTSIDE ? 0 : loadPlanes(offset);
  writeWindow(address, value);
  if (offset === OUTSIDE) return;
  for (let plane = 0; plane < 4; plane++) {
    const old = u8(before >> (8 * plane));
    if (load<u8>(placeOf(plane, offset)) !== old) noteInJournal(placeOf(plane, offset), old);
  }
}
