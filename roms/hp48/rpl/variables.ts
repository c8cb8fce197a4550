// The variables of every directory, by their paths from HOME.
import { CELL, DIRECTORY_HEAD, PROLOGUE, typeNameOf, variablesAt } from '../../../engines/rpl/objects';
import { charactersAt } from '../../../engines/rpl/show';
import type { RplMemory } from './memory';

export interface StoredVariable {
  readonly path: readonly string[];
  readonly start: number;
  /** A directory's variables are listed by themselves, so its own nibbles end before them. */
  readonly end: number;
}

/** Where other directories have a library number, HOME has a count of libraries, and then this many nibbles for each. */
const LIBRARY_NIBBLES = 13;
const NUMBER_NIBBLES: number = DIRECTORY_HEAD - CELL;
const DEEPEST_DIRECTORY = 200;

/** The numbers of the libraries that are attached to HOME. */
export function librariesAtHome({ peek, directories: { home } }: RplMemory): number[] {
  const numberAt = (_: unknown, at: number): number =>
    peek(home + DIRECTORY_HEAD + LIBRARY_NIBBLES * at, NUMBER_NIBBLES);
  return Array.from({ length: peek(home + CELL, NUMBER_NIBBLES) }, numberAt);
}

/** The oldest first. A directory that cannot be read has the one variable `(damaged)`. Nothing if there is no HOME. */
export function variablesOf(memory: RplMemory): StoredVariable[] | undefined {
  const { peek } = memory;
  const { home, port0 } = memory.directories;
  if (!(memory.start <= home && home < port0 && port0 <= memory.end)) return undefined;
  const variables: StoredVariable[] = [];
  const visit = (path: readonly string[], head: number, limit: number): void => {
    const found = path.length < DEEPEST_DIRECTORY ? variablesAt(peek, head, limit) : undefined;
    if (!found) variables.push({ path: [...path, '(damaged)'], start: Math.min(head, limit), end: limit });
    for (const { name, start, end } of found ?? []) {
      const inner = [...path, charactersAt(peek, ...name)];
      const isDirectory = peek(start, CELL) === PROLOGUE.directory;
      variables.push({ path: inner, start, end: isDirectory ? start + DIRECTORY_HEAD : end });
      if (isDirectory) visit(inner, start + DIRECTORY_HEAD, end);
    }
  };
  visit([], home + DIRECTORY_HEAD + LIBRARY_NIBBLES * peek(home + CELL, NUMBER_NIBBLES), port0);
  return variables;
}

export function currentPath(memory: RplMemory, variables: readonly StoredVariable[]): readonly string[] {
  const { current } = memory.directories;
  return variables.findLast(({ start }) => start === current)?.path ?? [];
}

/** The address of a variable's object. As on the calculator, it is sought in the current directory and then in each above it. */
export function findVariable(memory: RplMemory, name: string): number | undefined {
  const variables = variablesOf(memory) ?? [];
  const starts = new Map(variables.map(({ path, start }) => [['HOME', ...path].join('/'), start]));
  const above = ['HOME', ...currentPath(memory, variables)];
  const paths = above.map((_, up) => [...above.slice(0, above.length - up), name].join('/'));
  const start = [...paths, name].map((path) => starts.get(path)).find((found) => found !== undefined);
  if (start === undefined) return undefined;
  const cell = memory.peek(start, CELL);
  return typeNameOf(cell) ? start : cell;
}
