// A DOS program that runs whatever instructions a test hands it, so that the BIOS is reached by a real INT and the chips
// by a real IN and OUT. Each hand-over starts with a tick and takes at least that tick. Addresses are linear.
import { expect, onTestFinished } from 'vitest';
import { start } from '../dos/support';

/** The segment of the instructions, their handlers and their results. */
export const OURS = 0x2000;
const [IS_BUSY, NOTES_END, REGISTERS, CODE, HANDLERS, NOTES] = [0x00, 0x02, 0x10, 0x100, 0x6000, 0x8000];
/** Free memory for tables and strings, with an offset so that one left out shows. */
export const BUFFER = { segment: 0x3000, offset: 0x0120, address: 0x30120 };
/** For a register that a function leaves undefined. */
export const ANY = expect.anything();

export const word = (value) => [value & 0xff, (value >> 8) & 0xff];
export const range = (length, first = 0) => Array.from({ length }, (_, at) => first + at);
export const hex = (value) => `${value.toString(16).toUpperCase().padStart(2, '0')}h`;
/** Rows for `test.for`, each led by its first value in hexadecimal, for the title. */
export const titled = (rows) => rows.map((row) => [row].flat()).map((row) => [hex(row[0]), ...row]);
/** Pairs of bytes, the low one first, as words. */
export const wordsOf = (bytes) => range(bytes.length / 2).map((at) => bytes[2 * at] | (bytes[2 * at + 1] << 8));

// biome-ignore format: a row an instruction
const PROGRAM = [
  0xb8, ...word(OURS),                // again: mov ax,OURS
  0x8e, 0xd8,                         //        mov ds,ax
  0x80, 0x3e, ...word(IS_BUSY), 1,    // idle:  cmp byte [IS_BUSY],1
  0x75, 0xf9,                         //        jne idle
  0x9a, ...word(CODE), ...word(OURS), //        call OURS:CODE
  0xeb, 0xed,                         //        jmp again
];

// Instructions, as nested lists of bytes.

export const [CLI, STI, HLT, NOP, IRET, RETF, PUSH_AX, POP_AX] = [0xfa, 0xfb, 0xf4, 0x90, 0xcf, 0xcb, 0x50, 0x58];
const [PUSH_DX, POP_DX, PUSHF, POPF, CS] = [0x52, 0x5a, 0x9c, 0x9d, 0x2e];
const bytesOf = (code) => code.flat(Number.POSITIVE_INFINITY);
const GENERAL = ['ax', 'cx', 'dx', 'bx', 'sp', 'bp', 'si', 'di'];
const SEGMENTS = ['es', 'cs', 'ss', 'ds'];
const FLAGS = { carry: 0x001, zero: 0x040, interrupts: 0x200 };

/** A segment register is loaded by way of AX. */
export const MOV = (name, value) =>
  SEGMENTS.includes(name)
    ? [MOV('ax', value), 0x8e, 0xc0 + 8 * SEGMENTS.indexOf(name)]
    : [0xb8 + GENERAL.indexOf(name), word(value)];
/** Adds AL to the notes: push bx, mov bx,[cs:NOTES_END], mov [cs:bx],al, inc bx, mov [cs:NOTES_END],bx, pop bx. */
export const NOTE_AL = [
  0x53,
  CS,
  0x8b,
  0x1e,
  word(NOTES_END),
  CS,
  0x88,
  0x07,
  0x43,
  CS,
  0x89,
  0x1e,
  word(NOTES_END),
  0x5b,
];
export const NOTE = (byte) => [PUSH_AX, MOV('ax', byte), NOTE_AL, POP_AX];
/** Notes what it reads. */
export const IN = (port) => [MOV('dx', port), 0xec, NOTE_AL];
export const OUT = (port, ...bytes) => [MOV('dx', port), bytes.map((byte) => [0xb0, byte, 0xee])];
/** Polls a port: in al,dx, and al,mask, cmp al,value, jne back. */
export const UNTIL = (port, mask, value) => [MOV('dx', port), 0xec, 0x24, mask, 0x3c, value, 0x75, 0xf9];
/** A loop on CX, round at most 126 bytes. */
export const TIMES = (count, ...code) => [MOV('cx', count), code, 0xe2, 0xfe - bytesOf(code).length];
/** Stores to memory by an instruction, which ROM resists: mov [offset],al. */
export const STORE = (address, byte) => [MOV('ds', address >> 4), 0xb0, byte, 0xa2, word(address & 15)];
/** Keeps every register and the flags for `registers()`. */
export const SAVE = [
  GENERAL.map((_, at) => [CS, 0x89, 6 + 8 * at, word(REGISTERS + 2 * at)]),
  SEGMENTS.map((_, at) => [CS, 0x8c, 6 + 8 * at, word(REGISTERS + 16 + 2 * at)]),
  [PUSHF, CS, 0x8f, 0x06, word(REGISTERS + 24)],
];
export const HANDLER = (...code) => [PUSH_AX, PUSH_DX, code, POP_DX, POP_AX, IRET];
export const EOI = OUT(0x20, 0x20);

/** What a call finds where the test gives nothing. No two bytes are alike, so a stray write or read shows. */
const FILLING = {
  es: 0x4e5f,
  ds: 0x4c6d,
  ax: 0xa1a2,
  bx: 0xb1b2,
  cx: 0xc1c2,
  dx: 0xd1d2,
  si: 0x5152,
  di: 0x6162,
  bp: 0x7172,
};

function overlay(registers, changes) {
  const result = { ...registers };
  for (const [name, value] of Object.entries(changes)) {
    const [, letter, half] = /^([a-d])([hl])$/.exec(name) ?? [];
    const whole = result[`${letter}x`];
    if (!letter) result[name] = value;
    else result[`${letter}x`] = half === 'h' ? (whole & 0xff) | (value << 8) : (whole & 0xff00) | value;
  }
  return result;
}

function withHalves(registers) {
  const halves = [...'abcd'].flatMap((letter) => [
    [`${letter}h`, registers[`${letter}x`] >> 8],
    [`${letter}l`, registers[`${letter}x`] & 0xff],
  ]);
  return { ...registers, ...Object.fromEntries(halves) };
}

/** Loads every register, and the carry and zero flags, which are clear unless given. */
export function LOAD(given = {}) {
  const registers = overlay(FILLING, given);
  const flags = (given.carry ? FLAGS.carry : 0) | (given.zero ? FLAGS.zero : 0);
  // and ax,0FFBEh, or ax,flags
  const setFlags = [PUSHF, POP_AX, 0x25, word(~(FLAGS.carry | FLAGS.zero)), 0x0d, word(flags), PUSH_AX, POPF];
  return [setFlags, Object.keys(FILLING).map((name) => MOV(name, registers[name]))];
}

export const INT = (vector, given) => [LOAD(given), 0xcd, vector, SAVE];

/** The machine's own memory: the only thing here that is not reached as a reel or a player would reach it. */
function memoryOf({ machine }) {
  const { memory } = machine.processor;
  return {
    peek: (address, length) => Array.from(memory.read(address, length)),
    poke: (address, ...bytes) => memory.write(address, Uint8Array.from(bytesOf(bytes))),
  };
}

/** A PC that has just started the program. `settings` are lines of a reel's header. */
export function switchOn(settings = '') {
  const { session } = start(settings, { 'CALLER.COM': PROGRAM });
  onTestFinished(() => session.dispose());
  const { machine } = session;
  const { peek, poke } = memoryOf(session);
  const ours = (offset) => 16 * OURS + offset;
  let free = HANDLERS;

  const pc = {
    peek,
    poke,
    byte: (address) => peek(address, 1)[0],
    word: (address) => pc.words(address, 1)[0],
    words: (address, count) => wordsOf(peek(address, 2 * count)),
    probe: (name) => session.probes()[name],
    text: () => session.text().map((row) => row.trimEnd()),
    cells: () => machine.cells(),
    picture: () => machine.picture(),
    /** The bytes of the SCREEN digest. */
    visible: () => Array.from(machine.visible()),
    tone: () => machine.tone(),

    /** Throws the message of a crash or a refusal. */
    wait(ticks = 1) {
      session.step(ticks);
      if (session.stop) throw new Error(session.stop.message);
    },

    // Instructions.

    begin(...code) {
      // mov byte [cs:IS_BUSY],0
      poke(ours(CODE), code, CS, 0xc6, 0x06, word(IS_BUSY), 0, RETF);
      poke(ours(IS_BUSY), 1);
    },
    isBusy: () => pc.byte(ours(IS_BUSY)) === 1,
    /** Gives the ticks that it took. */
    finish() {
      let ticks = 0;
      for (; pc.isBusy(); ticks++) {
        if (ticks === 200) throw new Error('the instructions have not come to their end');
        pc.wait();
      }
      return ticks;
    },
    /** Gives the notes. */
    run(...code) {
      pc.begin(code);
      pc.finish();
      return pc.notes();
    },
    /** The bytes noted since it was last asked. */
    notes() {
      const notes = peek(ours(NOTES), pc.word(ours(NOTES_END)) - NOTES);
      poke(ours(NOTES_END), word(NOTES));
      return notes;
    },
    /** As of the last `SAVE`. */
    registers() {
      const values = pc.words(ours(REGISTERS), 13);
      const named = [...GENERAL, ...SEGMENTS].map((name, at) => [name, values[at]]);
      const flags = Object.entries(FLAGS).map(([name, bit]) => [name, (values[12] & bit) !== 0]);
      return withHalves(Object.fromEntries([...named, ...flags]));
    },
    /** Gives the routine's offset in `OURS`. */
    place(...code) {
      const offset = free;
      poke(ours(offset), code);
      free += bytesOf(code).length;
      return offset;
    },
    hook: (vector, ...code) => poke(4 * vector, word(pc.place(code)), word(OURS)),

    in: (port) => pc.run(IN(port)).at(-1),
    out: (port, ...bytes) => pc.run(OUT(port, ...bytes)),
    /** Registers of the VGA that lie behind an index port. */
    indexed: (port, first, count = 1) => pc.run(range(count, first).map((index) => [OUT(port, index), IN(port + 1)])),
    attributes: (first, count = 1) =>
      pc
        .run(range(count, first).map((index) => [IN(0x3da), OUT(0x3c0, index | 0x20), IN(0x3c1)]))
        .filter((_, at) => at % 2),
    dac: (first, count = 1) => pc.run(OUT(0x3c7, first), TIMES(3 * count, IN(0x3c9))),

    int(vector, given) {
      pc.run(INT(vector, given));
      return pc.registers();
    },
    /** Calls it, and expects these results with every other register and flag as it was. */
    expectInt(vector, given, results = {}) {
      // A flag that is a result goes in the other way round.
      const flags = { carry: results.carry === false, zero: results.zero === false };
      pc.run(INT(vector, { ...flags, ...given }));
      pc.expectRegisters({ ...flags, ...given }, results);
    },
    /** The same expectation, of the last `SAVE` after a `LOAD` of `given`. */
    expectRegisters(given, results = {}) {
      const found = pc.registers();
      const settled = Object.entries(results).map(([name, value]) => [name, value === ANY ? found[name] : value]);
      const wanted = overlay(overlay({ ...FILLING, carry: false, zero: false }, given), Object.fromEntries(settled));
      const shown = (registers) =>
        Object.keys(wanted).map((name) => `${name} = ${name in FLAGS ? registers[name] : hex(registers[name])}`);
      expect(shown(found)).toEqual(shown(wanted));
    },

    // The player's hands. Only `press` lets time pass.

    input: (input) => session.input(input),
    hold(...keys) {
      for (const key of keys) session.input({ kind: 'key', key, down: true });
    },
    release(...keys) {
      for (const key of keys) session.input({ kind: 'key', key, down: false });
    },
    /** Chords such as `ctrl+a`, a tick each. */
    press(...chords) {
      for (const keys of chords.map((chord) => chord.split('+'))) {
        pc.hold(...keys);
        pc.release(...keys.reverse());
        pc.wait();
      }
    },
    point: (x, y) => session.input({ kind: 'point', x, y }),

    /** Each line of a cell in the 80-column picture, as nine bits that are set where it is not black. */
    dots(row, column) {
      const { pixels, palette, width } = machine.picture();
      const isLit = (line, dot) => palette[pixels[(16 * row + line) * width + (column * width) / 80 + dot]] !== 0;
      return range(16).map((line) => range(9).reduce((bits, dot) => 2 * bits + Number(isLit(line, dot)), 0));
    },
    /** The timer's clocks from the end of `first` to the end of `then`, if under 65,536. It takes over counter 0. */
    clocksBetween(first, then) {
      const COUNT = [OUT(0x43, 0x00), IN(0x40), IN(0x40)];
      const [before, after] = wordsOf(pc.run(CLI, OUT(0x43, 0x34), OUT(0x40, 0, 0), first, COUNT, then, COUNT));
      return (before - after) & 0xffff;
    },
  };
  pc.wait();
  poke(ours(NOTES_END), word(NOTES));
  return pc;
}

export function expectNear(found, wanted, tolerance) {
  expect(Math.abs(found - wanted), `${found} is not within ${tolerance} of ${wanted}`).toBeLessThanOrEqual(tolerance);
}
