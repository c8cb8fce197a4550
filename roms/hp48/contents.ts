// All that a user could find in the calculator's memory, in a form that does not depend on where it lies.

import { CELL, DIRECTORY_HEAD, endOf, PROLOGUE, typeNameOf, variablesAt } from '../../engines/rpl/objects';
import { charactersAt } from '../../engines/rpl/show';
import { RAM_START } from '../../hardware/hp48sx/devices/memory';
import { digest } from '../../hardware/rig/base/digest';
import { hex } from '../../hardware/rig/base/text';
import { RAM_END, type RplMemory } from './rpl-memory';

export type Contents = {
  /** The text of each object, from level 1 up. */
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

/**
 * Where other directories have a library number, HOME has a count of libraries, and then this many nibbles for each.
 */
const LIBRARY_NIBBLES = 13;
const DEEPEST_DIRECTORY = 200;

const digestOf = (memory: RplMemory, start: number, end: number): string => digest(memory.nibbles(start, end));

/** A command is known by its address, since its code differs between revisions. */
function objectAt(memory: RplMemory, address: number): string {
  const prologue = memory.peek(address, CELL);
  const isCommand = address < RAM_START && (prologue === PROLOGUE.program || !typeNameOf(prologue));
  const end = isCommand ? undefined : endOf(memory.peek, address, RAM_END);
  return end === undefined ? hex(address, 5) : digestOf(memory, address, end);
}

function directoriesOf(memory: RplMemory): Pick<Contents, 'variables' | 'ports' | 'directory'> {
  const { peek } = memory;
  const { home, port0, current } = memory.directories;
  if (!(RAM_START <= home && home < port0 && port0 <= RAM_END)) return { variables: {}, ports: '', directory: '' };
  const variables: [path: string, content: string][] = [];
  let directory = 'HOME';
  const visit = (path: readonly string[], head: number, limit: number): void => {
    const found = path.length < DEEPEST_DIRECTORY ? variablesAt(peek, head, limit) : undefined;
    if (!found) variables.push([[...path, '(damaged)'].join('/'), digestOf(memory, Math.min(head, limit), limit)]);
    for (const { name, start, end } of found ?? []) {
      const inner = [...path, charactersAt(peek, ...name)];
      const isDirectory = peek(start, CELL) === PROLOGUE.directory;
      variables.push([inner.join('/'), digestOf(memory, start, isDirectory ? start + DIRECTORY_HEAD : end)]);
      if (start === current) directory = ['HOME', ...inner].join('/');
      if (isDirectory) visit(inner, start + DIRECTORY_HEAD, end);
    }
  };
  visit([], home + DIRECTORY_HEAD + LIBRARY_NIBBLES * peek(home + CELL, DIRECTORY_HEAD - CELL), port0);
  return { variables: Object.fromEntries(variables), ports: digestOf(memory, port0, RAM_END), directory };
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
