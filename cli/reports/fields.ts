// The fields in which two states differ.
import type { Json } from '../../hardware/rig/base/json';

export interface FieldDifference {
  /** As in `stack.items[2]`. */
  readonly path: string;
  /** Left out where that side has no such field. */
  readonly here?: Json;
  readonly there?: Json;
}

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
    const dotted = path ? `${path}.${key}` : key;
    yield* differingFields(here[key], there[key], Array.isArray(here) ? `${path}[${key}]` : dotted);
  }
}
