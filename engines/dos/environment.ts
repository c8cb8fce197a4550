// A program's environment: texts of the form NAME=VALUE, each ended by a zero, and one more zero.
import { at, readText } from './bytes';
import { Code, fail } from './errors';
import type { Memory } from './memory';
import { capitals } from './names';

export const LARGEST_ENVIRONMENT = 0x8000;

export function readEnvironment(memory: Memory, segment: number): string[] {
  if (segment === 0 || memory.byte(at(segment)) === 0) return [];
  const text = readText(memory, at(segment), LARGEST_ENVIRONMENT);
  return text.includes('\0\0') ? text.slice(0, text.indexOf('\0\0')).split('\0') : fail(Code.BadEnvironment);
}

export function variableIn(variables: readonly string[], name: string): string {
  const start = `${capitals(name)}=`;
  return variables.find((variable) => variable.startsWith(start))?.slice(start.length) ?? '';
}

/** An empty value removes the variable. */
export function withVariable(variables: readonly string[], assignment: string): string[] {
  const start = capitals(assignment.slice(0, assignment.indexOf('=') + 1));
  const others = variables.filter((variable) => !variable.startsWith(start));
  const value = assignment.slice(start.length);
  return value === '' ? others : [...others, start + value];
}
