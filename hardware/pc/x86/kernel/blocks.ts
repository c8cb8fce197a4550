// REP MOVS and REP STOS in one piece, where nothing could tell that from an item at a time.

import { writeBlock } from '../../vga/kernel/window';
import { changeGuards } from './guards';
import { finishFilling } from './memory';
import * as pins from './pins';
import { addToRegister, wordIn } from './registers';
import { baseOf } from './segments';
import { cpu, Instruction } from './state';
import { Area, Flag, Guard, Op, Operand, Reach, Width, Window } from './terms';
import { bytesIn } from './widths';

/** Below this, finding out costs more than it saves. */
export const SHORTEST_BLOCK = 16;
/** A loop that moves more than a text screen's worth at once is not watched for being idle. */
const MOST_WATCHED_ITEMS = 4096;
const WHOLE_INDEX = -1;

/** The bytes from an offset to the end of its segment, or of the first megabyte. */
function roomAt(segment: i32, offset: i32): i32 {
  return min(Reach.Limit + 1 - offset, Reach.Megabyte - (baseOf(segment) + offset));
}

function meets(start: i32, length: i32, from: i32, to: i32): bool {
  return start < to && start + length > from;
}

function fill(address: i32, length: i32, size: i32): void {
  if (size === 1) memory.fill(Area.Ram + address, u8(cpu.eax), length);
  else if (size === 2) for (let at = 0; at < length; at += 2) store<u16>(address + at, cpu.eax, Area.Ram);
  else for (let at = 0; at < length; at += 4) store<i32>(address + at, cpu.eax, Area.Ram);
}

/** Carries out up to so many repetitions, and says how many. It moves SI and DI on, but leaves CX and the clocks. */
export function moveBlock(instruction: Instruction, most: i32): i32 {
  const isCopy = instruction.op === Op.Movs;
  const needsJournal = cpu.isWatched && !cpu.hasSideEffect && wordIn(Operand.Cx) <= MOST_WATCHED_ITEMS;
  if ((!isCopy && instruction.op !== Op.Stos) || cpu.control & Flag.Direction || needsJournal) return 0;
  if (instruction.addressWidth !== Width.Word) return 0;
  const size = bytesIn(instruction.width);
  const si = wordIn(Operand.Si);
  const di = wordIn(Operand.Di);
  const room = min(roomAt(Operand.Es, di), isCopy ? roomAt(instruction.segment, si) : i32.MAX_VALUE);
  const count = min(most, room / size);
  const length = count * size;
  const source = baseOf(instruction.segment) + si;
  const target = baseOf(Operand.Es) + di;
  if (count < SHORTEST_BLOCK) return 0;
  if (isCopy && (meets(source, length, Window.Start, Window.End) || meets(source, length, target, target + length)))
    return 0;
  const guards = changeGuards(target, length, 0, 0);
  const isVideo = (guards & Guard.Video) !== 0;
  if (
    guards & (Guard.Kept | Guard.ReadOnly | Guard.Mirrored) ||
    (isVideo && (target < Window.Start || target + length > Window.End))
  )
    return 0;

  if (guards & Guard.Watched) pins.beforeStore(target, length);
  if (isVideo) writeBlock(target, length, isCopy ? Area.Ram + source : Operand.Ax, isCopy ? WHOLE_INDEX : size - 1);
  else if (isCopy) memory.copy(Area.Ram + target, Area.Ram + source, length);
  else fill(target, length, size);
  if (guards & (Guard.Blank | Guard.Translated)) finishFilling(target, length);
  if (isCopy) addToRegister(Operand.Si, Width.Word, length);
  addToRegister(Operand.Di, Width.Word, length);
  cpu.hasSideEffect = 1;
  return count;
}
