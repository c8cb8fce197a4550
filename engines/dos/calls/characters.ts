// Functions 01h to 0Ch: standard input and output, by the character and by the line. Also 40h, where it writes CON.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { readText, readUntil, writeText } from '../bytes';
import { NO_KEY } from '../console';
import type { Call, Calls, Dos } from '../dos';
import { STDOUT } from '../files';

const TAB = 0x09;
const SPACE = 0x20;
const DOLLAR = 0x24;
export const ASKS_FOR_INPUT = 0xff;
const STDAUX = 3;
const STDPRN = 4;

const readCharacter =
  ({ heedsBreak, echoes }: { heedsBreak: boolean; echoes: boolean }): Call =>
  ({ io, registers }) => {
    const character = io.take(heedsBreak);
    if (character === undefined) return;
    registers.al = character;
    if (echoes) io.output(String.fromCharCode(character));
  };

function print({ io, registers }: Dos, text: string, last: number): void {
  if (!io.mayWrite(text.length)) return;
  io.output(text);
  registers.al = last;
}

const writeCharacter: Call = (dos) => {
  const { dl } = dos.registers;
  print(dos, String.fromCharCode(dl), dl === TAB ? SPACE : dl);
};
const writeString: Call = (dos) => print(dos, readUntil(dos.memory, dos.argument, DOLLAR, 0x10000), DOLLAR);

const directIo: Call = ({ computer, io, registers }) => {
  if (registers.dl !== ASKS_FOR_INPUT) {
    io.outputRaw(STDOUT, registers.dl);
    registers.al = registers.dl;
    return;
  }
  const next = io.peek();
  const character = next === undefined || next === NO_KEY ? next : io.take(false);
  if (next === undefined || next === NO_KEY) computer.noteNoSideEffect();
  if (character === undefined) return;
  registers.al = Math.max(0, character);
  computer.returnZero(character === NO_KEY);
  if (character === NO_KEY) computer.endWith('idle');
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

/** Quirk: after Ctrl+S and the key that ends its pause, it says that a character waits in any case. */
const checkInput: Call = ({ computer, io, registers }) => {
  if (io.isInputRedirected && io.breaks()) return;
  const next = io.peek();
  const isControl = next !== undefined && io.isControl(next);
  if (!isControl) computer.noteNoSideEffect();
  if (next === undefined || (isControl && !io.takeControl())) return;
  registers.al = isControl || next !== NO_KEY ? 0xff : 0;
  if (registers.al === 0) computer.endWith('idle');
};

const INPUT_CALLS: Calls = {
  0x01: readCharacter({ heedsBreak: true, echoes: true }),
  0x06: directIo,
  0x07: readCharacter({ heedsBreak: false, echoes: false }),
  0x08: readCharacter({ heedsBreak: true, echoes: false }),
  0x0a: readLine,
};

const discardAndRead: Call = (dos) => {
  if (!dos.state.isResumed && !dos.io.isInputRedirected) dos.console.discardInput();
  if (dos.registers.al in INPUT_CALLS) INPUT_CALLS[dos.registers.al](dos);
  else dos.registers.al = 0;
};

const readAuxiliary: Call = ({ io, registers }) => {
  if (!io.breaks()) registers.al = io.takeRaw(STDAUX) ?? registers.al;
};

const writeTo =
  (handle: number): Call =>
  ({ io, registers }) => {
    if (io.breaks()) return;
    io.outputRaw(handle, registers.dl);
    registers.al = registers.dl;
  };

export const CHARACTER_CALLS: Calls = {
  ...INPUT_CALLS,
  0x02: writeCharacter,
  0x03: readAuxiliary,
  0x04: writeTo(STDAUX),
  0x05: writeTo(STDPRN),
  0x09: writeString,
  0x0b: checkInput,
  0x0c: discardAndRead,
};
