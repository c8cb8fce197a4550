// The calls of DOS that the processor can repeat by itself: a poll that finds no key, and a write of a few bytes.

import { at, follow, textOf } from '../../engines/dos/bytes';
import { ASKS_FOR_INPUT } from '../../engines/dos/calls/characters';
import type { Dos } from '../../engines/dos/dos';
import { Access, accessOf, type OpenFile, STDIN, STDOUT } from '../../engines/dos/files';
import { PSP } from '../../engines/dos/psp';
import { isWritableConsole } from '../../engines/dos/standard-io';
import { inSda, SDA } from '../../engines/dos/swappable-area';
import type { KeptCall, TextPage } from '../../hardware/pc/bios/kept-calls';
import type { MemoryRange } from '../../hardware/pc/devices/device';
import { CallKind, Flag, MOST_KEPT_BYTES } from '../../hardware/pc/x86/kernel/terms';

const FUNCTION = { writeCharacter: 0x02, directIo: 0x06, checkInput: 0x0b, write: 0x40 } as const;
/** Beyond this, the call's own cost no longer matters. */
const LONGEST_BLOCK = 64;
export const CLOCKS_A_CHARACTER = 16;

/** The vectors, the BDA and DOS's own data, and the way from the PSP to standard input and to one more handle. */
function readsOf({ memory, sda }: Dos, handle: number): MemoryRange[] {
  const psp = at(sda.psp);
  const jft = follow(memory, psp + PSP.jftPointer);
  return [
    { start: 0, end: inSda(SDA.bytes) },
    { start: psp + PSP.jftSize, end: psp + PSP.previous },
    { start: jft + STDIN, end: jft + STDIN + 1 },
    { start: jft + handle, end: jft + handle + 1 },
  ];
}

/** For a call that has found no key. */
export function keptPollOf(dos: Dos): KeptCall | undefined {
  const { ah } = dos.registers;
  if (ah !== FUNCTION.directIo && ah !== FUNCTION.checkInput) return undefined;
  const isDirect = ah === FUNCTION.directIo;
  return {
    kind: CallKind.Poll,
    reads: readsOf(dos, STDIN),
    setFlags: isDirect ? Flag.Zero : undefined,
    dl: isDirect ? ASKS_FOR_INPUT : undefined,
    al: 0,
    isNested: true,
    untimedSteps: 1,
  };
}

export const mayBeKeptWrite = (ah: number): boolean => ah === FUNCTION.writeCharacter || ah === FUNCTION.write;

/** Whether a write could meet Ctrl+C or Ctrl+S. Only the console's and function 02h's look in redirected input. */
function mayBeStopped({ computer, console, io }: Dos, looksAtInput: boolean): boolean {
  const hasKey = computer.nextKey !== undefined || console.state.typed !== '' || console.state.hasBreak;
  return hasKey || io.state.isPaused || (looksAtInput && io.isInputRedirected);
}

function hasRoom({ console, drive, files }: Dos, file: OpenFile): boolean {
  if (isWritableConsole(file)) return console.hasRoom(file.stream, MOST_KEPT_BYTES);
  const isAtData = !file.device && accessOf(file) !== Access.Read && file.position <= files.sizeOf(file);
  return isAtData && drive.hasRoom(MOST_KEPT_BYTES);
}

/** For a call of this function that has just spent so many clocks. `page` is there if the console is a plain teletype. */
export function keptWriteOf(dos: Dos, ah: number, clocks: number, page?: TextPage): KeptCall | undefined {
  const { console, files, io, registers } = dos;
  const isBlock = ah === FUNCTION.write;
  const [handle, length] = isBlock ? [registers.bx, registers.cx] : [STDOUT, 1];
  const file = files.find(handle);
  const isShown = file?.device === 'CON';
  if (!file || length === 0 || length > LONGEST_BLOCK || (isShown && !page)) return undefined;
  // A tab, a short write or a gap in the file takes another time, and is no pattern for the rest.
  const isUsual = clocks === (isShown ? CLOCKS_A_CHARACTER * length : length >> 1);
  if (!isUsual || mayBeStopped(dos, isShown || !isBlock) || !hasRoom(dos, file)) return undefined;
  const take = (text: string): void => {
    if (isShown) console.record(text, file.stream, isBlock && file.isRaw);
    else if (isBlock) files.write(file, text);
    else io.output(text);
  };
  return {
    kind: isBlock ? CallKind.Block : CallKind.Character,
    reads: readsOf(dos, handle),
    clearedFlags: isBlock ? Flag.Carry : undefined,
    page: isShown ? page : undefined,
    take: (bytes) => take(textOf(bytes)),
  };
}
