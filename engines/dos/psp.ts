// The program segment prefix (PSP): the 256 bytes before each program, by their offsets.

export const PSP_PARAGRAPHS = 0x10;
export const DEFAULT_JFT_SIZE = 20;
export const LONGEST_TAIL = 126;

export const PSP = {
  endOfMemory: 0x02,
  cpmCall: 0x05,
  /** The vectors 22h, 23h and 24h, to be put back at exit. */
  vectors: 0x0a,
  parent: 0x16,
  /** The default job file table. */
  jft: 0x18,
  environment: 0x2c,
  stack: 0x2e,
  jftSize: 0x32,
  jftPointer: 0x34,
  previous: 0x38,
  version: 0x40,
  dosCall: 0x50,
  firstFcb: 0x5c,
  secondFcb: 0x6c,
  tail: 0x80,
} as const;
