// The versions of the reel format. They differ in nothing but what the GAME digest covers.
import type { Json } from '../base/json';

export const REEL_VERSION = 2;
export const REEL_VERSIONS: readonly number[] = [2, 1];
export const VERSION_LINE: string = `reel ${REEL_VERSION}`;

/** By ROM, the only fields of its state that version 1 had, in their order. */
const FIELDS_OF_VERSION_1: ReadonlyMap<string, readonly string[]> = new Map([
  ['dos', ['exit', 'output', 'files']],
  ['hp48', ['stack']],
]);

/** Today's state of a ROM, as a check of that version covers it. */
export function stateInVersion(version: number, rom: string, state: Json): Json {
  const fields = version === 1 ? FIELDS_OF_VERSION_1.get(rom) : undefined;
  return fields ? Object.fromEntries(fields.map((name) => [name, (state as Record<string, Json>)[name]])) : state;
}

/** Whether a ROM's checks of this version would see more in the newest. */
export function seesLess(version: number, rom: string): boolean {
  return version < REEL_VERSION && FIELDS_OF_VERSION_1.has(rom);
}
