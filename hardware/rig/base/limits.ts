export const MAX_FILE_BYTES: number = 64 * 1024 * 1024;
export const MAX_TICKS = 100_000_000;
export const MAX_SCALE = 32;
export const MAX_PIXELS = 20_000_000;
export const MAX_FRAMES = 100_000;
