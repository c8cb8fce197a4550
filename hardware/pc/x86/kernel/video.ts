// The processor's way to the VGA, whose kernel is linked into this one so that no access has to leave WASM.

import { advanceBeamTo } from '../../vga/kernel/beam';
import { readVgaPort, writeVgaPort } from '../../vga/kernel/ports';
import { loadPlanes, placeOf } from '../../vga/kernel/state';
import { OUTSIDE, offsetAt, writeWindow } from '../../vga/kernel/window';
import { FIRST_PORT, LAST_PORT, SEQUENCER_PORT } from '../../vga/registers';
import { noteInJournal } from './journal';
import * as pins from './pins';
import { cpu } from './state';
import { Area, Guard, History } from './terms';

/** The board sets these for each run, so they are no part of the state. Times are from the start of the tick. */
let runEnd: i64 = 0;
let clocksATick: i64 = 0;
let timerClocksATick: i64 = 0;

/** Lets a run that ends so many clocks into its tick reach the VGA's ports without the board. */
export function openVgaPorts(end: i32, processorClocks: i32, timerClocks: i32): void {
  runEnd = end;
  clocksATick = processorClocks;
  timerClocksATick = timerClocks;
}

export function closeVgaPorts(): void {
  clocksATick = 0;
}

export function isOpenVgaPort(port: i32): bool {
  return clocksATick !== 0 && u32(port - FIRST_PORT) <= u32(LAST_PORT - FIRST_PORT);
}

/** `budget` is what is left of the run's. */
function catchUp(port: i32, budget: i32): void {
  cpu.hasSideEffect = 1;
  // Only the CRT controller and the status have to do with time, and they are not in the sequencer's row of ports.
  if (port >> 4 === SEQUENCER_PORT >> 4) return;
  advanceBeamTo(i32(min(((runEnd - budget) * timerClocksATick) / clocksATick, timerClocksATick)));
}

export function readOpenPort(port: i32, budget: i32): i32 {
  inline.always(catchUp(port, budget));
  return readVgaPort(port);
}

export function writeOpenPort(port: i32, value: i32, budget: i32): void {
  inline.always(catchUp(port, budget));
  writeVgaPort(port, value);
}

/** Tells the translator that the instruction which is being interpreted reaches the VGA. */
export function noteVideoAccess(): void {
  const lastByte = ((cpu.cs << 4) + ((cpu.ip - 1) & 0xffff)) & 0xfffff;
  const history = load<u8>(lastByte, Area.History);
  if (history & History.Video) return;
  store<u8>(lastByte, history | History.Video, Area.History);
  if (load<u8>(lastByte, Area.Guards) & Guard.Translated) pins.dropTranslations();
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
