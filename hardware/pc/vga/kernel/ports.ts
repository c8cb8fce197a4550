// The VGA's ports. A register that it lacks reads 0 and keeps nothing, which is how programs tell it from a Super VGA.

import * as reg from '../registers';
import { VgaArea } from '../terms';
import { readStatus } from './beam';
import { controller, crtc } from './state';

const NOTHING_THERE = 0xff;
const DAC_LEVELS: i32 = 3 * reg.DAC_ENTRIES;
const DAC_IS_WRITTEN = 0;
const DAC_IS_READ = 3;
/** Input status 0, with a monitor attached. */
const SWITCH_SENSE = 0x10;
const ATTRIBUTE_INDEX_BITS = 0x1f;
/** The one bit of the overflow register that `PROTECT` leaves open. */
const LINE_COMPARE_OVERFLOW = 0x10;

/** In a monochrome mode, the rows of ports at 3B0h and 3D0h change places. */
function decoded(port: i32): i32 {
  const isSwapped = (controller.miscellaneous & reg.COLOUR_PORTS) === 0 && (port & 0xf0) !== 0xc0;
  return isSwapped ? port ^ (reg.CRTC_PORT ^ reg.MONOCHROME_CRTC_PORT) : port;
}

function registerIn(area: VgaArea, count: i32, index: i32): i32 {
  return index < count ? load<u8>(area + index) : 0;
}

function setRegister(area: VgaArea, count: i32, index: i32, value: i32): void {
  if (index < count) store<u8>(area + index, value);
}

function writeCrtc(value: i32): void {
  const index = controller.crtcIndex;
  let open = 0xff;
  if (index <= reg.OVERFLOW && crtc(reg.VERTICAL_RETRACE_END) & reg.PROTECT)
    open = index === reg.OVERFLOW ? LINE_COMPARE_OVERFLOW : 0;
  setRegister(VgaArea.Crtc, reg.CRTC_REGISTERS, index, (value & open) | (crtc(index) & ~open));
}

function writeAttribute(value: i32): void {
  const index = controller.attributeIndex & ATTRIBUTE_INDEX_BITS;
  if (controller.awaitsData) setRegister(VgaArea.Attribute, reg.ATTRIBUTE_REGISTERS, index, value);
  else controller.attributeIndex = value & 0x3f;
  controller.awaitsData ^= 1;
}

function aimDac(entry: i32, state: i32): void {
  // The chip has one address, which is always an entry ahead of what it reads.
  const written = state === DAC_IS_READ ? entry + 1 : entry;
  controller.dacWrite = 3 * (written & 0xff);
  controller.dacRead = 3 * ((written - 1) & 0xff);
  controller.dacState = state;
}

function readDac(): i32 {
  const level = load<u8>(controller.dacRead, VgaArea.Dac);
  controller.dacRead = (controller.dacRead + 1) % DAC_LEVELS;
  return level;
}

function writeDac(level: i32): void {
  store<u8>(controller.dacWrite, level & reg.LEVEL_BITS, VgaArea.Dac);
  controller.dacWrite = (controller.dacWrite + 1) % DAC_LEVELS;
}

// biome-ignore format: a line a port
export function readVgaPort(port: i32): i32 {
  switch (decoded(port)) {
    case reg.STATUS_PORT: controller.awaitsData = 0; return readStatus();
    case reg.ATTRIBUTE_PORT: return controller.attributeIndex;
    case reg.ATTRIBUTE_PORT + 1: return registerIn(VgaArea.Attribute, reg.ATTRIBUTE_REGISTERS, controller.attributeIndex & ATTRIBUTE_INDEX_BITS);
    case reg.MISCELLANEOUS_WRITE_PORT: return SWITCH_SENSE;
    case reg.SEQUENCER_PORT: return controller.sequencerIndex;
    case reg.SEQUENCER_PORT + 1: return registerIn(VgaArea.Sequencer, reg.SEQUENCER_REGISTERS, controller.sequencerIndex);
    case reg.PEL_MASK_PORT: return controller.pelMask;
    case reg.DAC_READ_PORT: return controller.dacState;
    case reg.DAC_PORT: return controller.dacWrite / 3;
    case reg.DAC_PORT + 1: return readDac();
    case reg.FEATURE_READ_PORT: return controller.featureControl;
    case reg.MISCELLANEOUS_READ_PORT: return controller.miscellaneous;
    case reg.GRAPHICS_PORT: return controller.graphicsIndex;
    case reg.GRAPHICS_PORT + 1: return registerIn(VgaArea.Graphics, reg.GRAPHICS_REGISTERS, controller.graphicsIndex);
    case reg.CRTC_PORT: return controller.crtcIndex;
    case reg.CRTC_PORT + 1: return registerIn(VgaArea.Crtc, reg.CRTC_REGISTERS, controller.crtcIndex);
    default: return NOTHING_THERE;
  }
}

// biome-ignore format: a line a port
export function writeVgaPort(port: i32, value: i32): void {
  const byte = value & 0xff;
  switch (decoded(port)) {
    case reg.GRAPHICS_PORT: controller.graphicsIndex = byte; break;
    case reg.GRAPHICS_PORT + 1: setRegister(VgaArea.Graphics, reg.GRAPHICS_REGISTERS, controller.graphicsIndex, byte); break;
    case reg.SEQUENCER_PORT: controller.sequencerIndex = byte; break;
    case reg.SEQUENCER_PORT + 1: setRegister(VgaArea.Sequencer, reg.SEQUENCER_REGISTERS, controller.sequencerIndex, byte); break;
    case reg.DAC_PORT + 1: writeDac(byte); break;
    case reg.DAC_PORT: aimDac(byte, DAC_IS_WRITTEN); break;
    case reg.DAC_READ_PORT: aimDac(byte, DAC_IS_READ); break;
    case reg.PEL_MASK_PORT: controller.pelMask = byte; break;
    case reg.ATTRIBUTE_PORT: writeAttribute(byte); break;
    case reg.MISCELLANEOUS_WRITE_PORT: controller.miscellaneous = byte; break;
    case reg.CRTC_PORT: controller.crtcIndex = byte; break;
    case reg.CRTC_PORT + 1: writeCrtc(byte); break;
    case reg.STATUS_PORT: controller.featureControl = byte; break;
  }
}
