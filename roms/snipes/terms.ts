// What the ROM's kernel and its host agree on. This file is both TypeScript and AssemblyScript.

/** `playShownFrame` gives a frame's happenings below this bit, and its tone from there up. */
export const TONE_SHIFT = 16;
