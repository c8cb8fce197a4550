// What the wrapper calls, whether the VGA is a kernel by itself or a part of the 8086's.

export { advanceBeamTo, endBeamTick, latchStartAddress, untilFrameIsDrawn } from './beam';
export { addressOfLine, fontOffset, measureLayout, offsetShown, panningOfLine, rowScanOfLine } from './layout';
export { readVgaPort, writeVgaPort } from './ports';
export { drawPicture } from './raster';
export { placeOf, resetVga, vgaController } from './state';
export { cursorFirstLine, cursorLastLine, glyphOffset, isCursorLit, scanText } from './text';
