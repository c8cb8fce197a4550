// Functions 01h to 0Ch: standard input and output, by the character and by the line.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { readText, readUntil, writeText } from '../bytes';
import { CTRL_C, END_OF_FILE, NO_KEY } from '../console';
import type { Call, Calls, Dos } from '../dos';

const DOLLAR = 0x24;
const ASKS_FOR_INPUT = 0xff;

const readCharacter =
  ({ heedsBreak, echoes }: { heedsBreak: boolean; echoes: boolean }): Call =>
  ({ io, registers }) => {
    const character = io.take(heedsBreak);
    if (character === undefined) return;
    registers.al = character;
    if (echoes) io.print(String.fromCharCode(character));
  };

function print({ computer, console, io, registers }: Dos, text: string, last: number): void {
  if (computer.takeBreak()) console.interrupt();
  else {
    io.print(text);
    registers.al = last;
  }
}

const writeCharacter: Call = (dos) => print(dos, String.fromCharCode(dos.registers.dl), dos.registers.dl);
const writeString: Call = (dos) => print(dos, readUntil(dos.memory, dos.argument, DOLLAR, 0x10000), DOLLAR);

const directIo: Call = ({ computer, io, registers }) => {
  if (registers.dl !== ASKS_FOR_INPUT) {
    io.print(String.fromCharCode(registers.dl));
    registers.al = registers.dl;
    return;
  }
  const next = io.peek();
  const character = next === undefined || next === NO_KEY ? next : io.take(false);
  if (next === undefined || next === NO_KEY) computer.noteNoSideEffect();
  if (character === undefined) return;
  registers.al = Math.max(0, character);
  computer.returnZero(character === NO_KEY);
};

/** The buffer at DS:DX holds its capacity, the text's length, and the text. The old text is the editor's template. */
const readLine: Call = ({ io, memory, argument }) => {
  const size = memory.byte(argument);
  const length = memory.byte(argument + 1);
  if (size === 0) return;
  const hasTemplate = length < size && memory.byte(argument + 2 + length) === 0x0d;
  const line = io.readLine(size - 1, hasTemplate ? readText(memory, argument + 2, length) : '');
  if (line !== undefined) writeText(memory, argument + 1, `${String.fromCharCode(line.length)}${line}\r`);
};

const checkInput: Call = ({ computer, io, registers }) => {
  const next = io.peek();
  if (next === CTRL_C) io.take(true);
  else computer.noteNoSideEffect();
  if (next !== undefined && next !== CTRL_C) registers.al = next === NO_KEY ? 0 : 0xff;
};

const INPUT_CALLS: Calls = {
  0x01: readCharacter({ heedsBreak: true, echoes: true }),
  0x06: directIo,
  0x07: readCharacter({ heedsBreak: false, echoes: false }),
  0x08: readCharacter({ heedsBreak: true, echoes: false }),
  0x0a: readLine,
};

const discardAndRead: Call = (dos) => {
  if (!dos.state.isResumed) dos.console.discardInput();
  if (dos.registers.al in INPUT_CALLS) INPUT_CALLS[dos.registers.al](dos);
  else dos.registers.al = 0;
};

/** Nothing is attached to AUX or PRN. */
const readAuxiliary: Call = ({ registers }) => {
  registers.al = END_OF_FILE;
};
const writeNowhere: Call = () => {};

export const CHARACTER_CALLS: Calls = {
  ...INPUT_CALLS,
  0x02: writeCharacter,
  0x03: readAuxiliary,
  0x04: writeNowhere,
  0x05: writeNowhere,
  0x09: writeString,
  0x0b: checkInput,
  0x0c: discardAndRead,
};
