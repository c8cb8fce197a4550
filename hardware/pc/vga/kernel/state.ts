// The VGA's registers and planes.

import { OVERFLOW } from '../registers';
import { VgaArea } from '../terms';

/** All that is not an indexed register or a plane. */
@unmanaged
export class Controller {
  miscellaneous!: i32;
  featureControl!: i32;
  sequencerIndex!: i32;
  graphicsIndex!: i32;
  crtcIndex!: i32;
  attributeIndex!: i32;
  /** The flip-flop of port 3C0h. */
  awaitsData!: i32;
  pelMask!: i32;
  /** These two count levels, of which an entry has three. */
  dacRead!: i32;
  dacWrite!: i32;
  dacState!: i32;
  /** A byte for each plane, with plane 0 lowest. */
  latches!: u32;
  /** The start address as it was at the last vertical retrace. */
  start!: i32;
  /** Frames completed. Only blinking uses the count, so it is kept to a byte. */
  frames!: i32;
  /** How far the beam is into this tick, in the timer's clocks, and into its frame, in its own units. */
  clocks!: i32;
  phase!: i32;
  /** Time spent reading the status since the beam was last advanced. */
  polled!: i32;
}

export const controller: Controller = changetype<Controller>(VgaArea.Controller);

export function sequencer(register: i32): i32 {
  return load<u8>(register, VgaArea.Sequencer);
}

export function graphics(register: i32): i32 {
  return load<u8>(register, VgaArea.Graphics);
}

export function crtc(register: i32): i32 {
  return load<u8>(register, VgaArea.Crtc);
}

export function attribute(register: i32): i32 {
  return load<u8>(register, VgaArea.Attribute);
}

export function crtcAddress(register: i32): i32 {
  return (crtc(register) << 8) | crtc(register + 1);
}

/** A count of lines has ten bits. The ninth is a bit of the overflow register, and the tenth one of any register. */
export function lineNumber(register: i32, ninthBit: i32, tenthRegister: i32, tenthBit: i32): i32 {
  return crtc(register) | (((crtc(OVERFLOW) >> ninthBit) & 1) << 8) | (((crtc(tenthRegister) >> tenthBit) & 1) << 9);
}

/** Where a plane's byte is in the kernel's memory. */
export function placeOf(plane: i32, offset: i32): i32 {
  if (plane >= 2) return VgaArea.Planes + (plane << 16) + offset;
  return VgaArea.Planes + ((offset & 1) << 16) + (offset & 0xfffe) + plane;
}

/** A byte from each plane, with plane 0 lowest. */
export function loadPlanes(offset: i32): u32 {
  const upper = u32(load<u8>(offset, VgaArea.Plane2)) | (u32(load<u8>(offset, VgaArea.Plane3)) << 8);
  return u32(load<u16>(inline.always(placeOf(0, offset)))) | (upper << 16);
}

export function storePlanes(offset: i32, bytes: u32): void {
  store<u16>(inline.always(placeOf(0, offset)), bytes);
  store<u8>(offset, bytes >> 16, VgaArea.Plane2);
  store<u8>(offset, bytes >> 24, VgaArea.Plane3);
}

/** Clears the registers and the planes. */
export function resetVga(): void {
  memory.fill(VgaArea.Sequencer, 0, VgaArea.EndOfRegisters - VgaArea.Sequencer);
  memory.fill(VgaArea.Planes, 0, VgaArea.Pixels - VgaArea.Planes);
}

export function vgaController(): Controller {
  return controller;
}
