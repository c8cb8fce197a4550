// All that a user could find in the calculator's memory, in a form that does not depend on where it lies.

import { CELL, endOf, PROLOGUE, peekIntoBytes, typeNameOf } from '../../../engines/rpl/objects';
import { digest } from '../../../hardware/rig/base/digest';
import { hex } from '../../../hardware/rig/base/text';
import type { RplMemory } from './memory';
import { currentPath, variablesOf } from './variables';

export type Contents = {
  /** Each object in brief, from level 1 up. */
  readonly stack: readonly string[];
  /** A digest of each object's nibbles. `variables`, `ports` and `pict` hold digests too. */
  readonly objects: readonly string[];
  /** By their paths from HOME, the oldest first. */
  readonly variables: Readonly<Record<string, string>>;
  readonly ports: string;
  readonly directory: string;
  readonly pict: string;
  readonly flags: RplMemory['flags'] | null;
};

export const NO_CONTENTS: Contents = Object.freeze({
  stack: [],
  objects: [],
  variables: {},
  ports: '',
  directory: '',
  pict: '',
  flags: null,
});

/** A larger card is several ports. */
const PORT_BYTES: number = 128 * 1024;

const digestOf = (memory: RplMemory, start: number, end: number): string => digest(memory.nibbles(start, end));

/** A command is known by its address, since its code differs between revisions. */
function objectAt(memory: RplMemory, address: number): string {
  const prologue = memory.peek(address, CELL);
  const isCommand = memory.isFirmware(address) && (prologue === PROLOGUE.program || !typeNameOf(prologue));
  const end = isCommand ? undefined : memory.endOfObject(address);
  return end === undefined ? hex(address, 5) : digestOf(memory, address, end);
}

/** A port's objects follow each other up to a cell of 0. One that is damaged counts whole. */
function usedPartOf(port: Uint8Array): Uint8Array {
  const peek = peekIntoBytes(port);
  let end: number | undefined = 0;
  while (end !== undefined && typeNameOf(peek(end, CELL))) end = endOf(peek, end, 2 * port.length);
  return end !== undefined && peek(end, CELL) === 0 ? port.subarray(0, (end + 1) >> 1) : port;
}

/** The ports that have something in them. A merged card is no port. */
function cardsOf(memory: RplMemory): string[] {
  return memory.chips.flatMap(({ bytes, address }, first) =>
    Array.from({ length: address === undefined ? Math.ceil(bytes.length / PORT_BYTES) : 0 }).flatMap((_, bank) => {
      const used = usedPartOf(bytes.subarray(bank * PORT_BYTES, (bank + 1) * PORT_BYTES));
      return used.length > 0 ? `${first + bank}:${digest(used)}` : [];
    }),
  );
}

function directoriesOf(memory: RplMemory): Pick<Contents, 'variables' | 'ports' | 'directory'> {
  const variables = variablesOf(memory);
  if (!variables) return { variables: {}, ports: '', directory: '' };
  return {
    variables: Object.fromEntries(
      variables.map(({ path, start, end }) => [path.join('/'), digestOf(memory, start, end)]),
    ),
    ports: [digestOf(memory, memory.directories.port0, memory.end), ...cardsOf(memory)].join(' '),
    directory: ['HOME', ...currentPath(memory, variables)].join('/'),
  };
}

/** The firmware must be asleep. */
export function contentsOf(memory: RplMemory): Contents {
  if (!memory.isSound) return NO_CONTENTS;
  const levels = memory.levels();
  const digests = new Map([...new Set(levels)].map((address) => [address, objectAt(memory, address)]));
  const objects = levels.map((address) => digests.get(address) ?? '');
  const pict = objectAt(memory, memory.pict);
  return Object.freeze({ stack: memory.stack(), objects, ...directoriesOf(memory), pict, flags: memory.flags });
}

/**
 * Blanks the digests of the programs on the stack: a busy calculator may be running one, and its code is not a result.
 */
export function whileBusy(contents: Contents): Contents {
  return {
    ...contents,
    objects: contents.objects.map((object, at) => (contents.stack[at] === 'program' ? '' : object)),
  };
}
