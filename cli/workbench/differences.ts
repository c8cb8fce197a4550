// What differs between two states, or two texts.
import { diffArrays } from 'diff';
import type { Json } from '../../hardware/rig/json';

export interface FieldDifference {
  /** As in `stack.items[2]`. */
  readonly path: string;
  /** Left out where that side has no such field. */
  readonly here?: Json;
  readonly there?: Json;
}

const MOST_LINES = 20;
const MOST_EDITS = 2000;

const isNested = (value: unknown): value is Record<string, Json> => typeof value === 'object' && value !== null;

export function* differingFields(
  here: Json | undefined,
  there: Json | undefined,
  path = '',
): Generator<FieldDifference> {
  if (!isNested(here) || !isNested(there) || Array.isArray(here) !== Array.isArray(there)) {
    if (here !== there) yield { path: path || 'state', here, there };
    return;
  }
  for (const key of Object.keys({ ...here, ...there })) {
    yield* differingFields(
      here[key],
      there[key],
      Array.isArray(here) ? `${path}[${key}]` : path ? `${path}.${key}` : key,
    );
  }
}

/** The first few, each with its side and its number there. */
export function differingLines(here: readonly string[], there: readonly string[], firstNumber = 1): string[] {
  const whole = [
    { removed: true, added: false, value: [...here] },
    { removed: false, added: true, value: [...there] },
  ];
  const lines: string[] = [];
  const next = { here: firstNumber, there: firstNumber };
  for (const { added, removed, value } of diffArrays([...here], [...there], { maxEditLength: MOST_EDITS }) ?? whole) {
    const side = added ? 'there' : 'here';
    if (added || removed)
      for (const [at, line] of value.slice(0, MOST_LINES + 1).entries())
        lines.push(`${side.padEnd(5)} ${next[side] + at}: ${line}`);
    if (!added) next.here += value.length;
    if (!removed) next.there += value.length;
  }
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), '...'] : lines;
}
