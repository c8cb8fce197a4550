// The engine and the screen in one module, so that a frame is composed where the field is and leaves in one copy.
export * from '../../../engines/snipes/kernel/game';
export * from '../../../engines/snipes/kernel/inspect';
export { SCREEN, SCREEN_ROWS } from './text';
export { compose, openView, originX, originY, PAIRS } from './view';
