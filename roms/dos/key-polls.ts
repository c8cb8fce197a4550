// DOS's two calls that poll for a key, described so that the processor can repeat them while there is none.

import { at, follow } from '../../engines/dos/bytes';
import { ASKS_FOR_INPUT } from '../../engines/dos/calls/characters';
import type { Dos } from '../../engines/dos/dos';
import { STDIN } from '../../engines/dos/files';
import { PSP } from '../../engines/dos/psp';
import { inSda, SDA } from '../../engines/dos/swappable-area';
import type { KeyPoll } from '../../hardware/pc/bios/key-polls';
import type { MemoryRange } from '../../hardware/pc/devices/device';

const DIRECT_IO = 0x06;
const CHECK_INPUT = 0x0b;
/** STI and a service, PUSH, MOV and INT, the BIOS's three, and then a service, POP and a service. */
const INSTRUCTIONS = 11;

/** The vectors, the BDA and DOS's own data, and the way from the PSP to standard input. */
function readsOf({ memory, sda }: Dos): MemoryRange[] {
  const psp = at(sda.psp);
  const handle = follow(memory, psp + PSP.jftPointer) + STDIN;
  return [
    { start: 0, end: inSda(SDA.bytes) },
    { start: psp + PSP.jftSize, end: psp + PSP.previous },
    { start: handle, end: handle + 1 },
  ];
}

/** By AH. */
export function keyPollsOf(dos: Dos): Partial<Record<number, KeyPoll>> {
  const poll = { vector: 0x21, instructions: INSTRUCTIONS, isNested: true, al: 0, reads: () => readsOf(dos) };
  return {
    [DIRECT_IO]: { ...poll, dl: ASKS_FOR_INPUT, setsZero: true },
    [CHECK_INPUT]: { ...poll, setsZero: false },
  };
}
