// The video BIOS's two functions for a pixel. Programs call them for each, so they are served without leaving WASM.

import { biosPixel, bitsAPixel, plotBiosPixel, startOfPage } from '../../vga/kernel/bios-pixels';
import { AH, byteIn, wordIn, writeRegister } from './registers';
import { cpu } from './state';
import { Operand, Width } from './terms';

const WRITE_PIXEL = 0x0c;
const READ_PIXEL = 0x0d;

export function asksForPixel(): bool {
  return byteIn(AH) === WRITE_PIXEL || byteIn(AH) === READ_PIXEL;
}

export function servePixel(): void {
  const start = startOfPage(wordIn(Operand.Bx) >> 8);
  const x = wordIn(Operand.Cx);
  const y = wordIn(Operand.Dx);
  if (byteIn(AH) === WRITE_PIXEL) {
    plotBiosPixel(start, x, y, byteIn(Operand.Ax));
    cpu.hasSideEffect = 1;
  } else if (bitsAPixel() !== 0) writeRegister(Operand.Ax, Width.Byte, biosPixel(start, x, y));
}
