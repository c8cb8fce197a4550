// The engine, its screen and the VGA in one module, so that a frame is drawn from the field straight into VGA memory.
import './vga-room';

export * from '../../../engines/snipes/kernel/game';
export * from '../../../engines/snipes/kernel/inspect';
export * from '../../../hardware/pc/vga/kernel/exports';
export { SCREEN, SCREEN_ROWS } from './text';
export { STATE_START } from './vga-room';
export { compose, openView, originX, originY, PAIRS, playShownFrame } from './view';
