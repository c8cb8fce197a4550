// {Keys}: the code of the key for each action.
import { KEY_BY_CODE, ON_CODE } from '../../hardware/hp48sx/devices/keys';

/** In the manual's order. The first four are directions in LURD notation. */
export const ACTIONS = ['u', 'd', 'l', 'r', 'restart', 'save', 'restore', 'quit', 'off'] as const;
export type Action = (typeof ACTIONS)[number];

export const DEFAULT_KEYS: readonly number[] = [25, 35, 34, 36, 31, 32, 33, 55, 52];

/** Left shift, which looks around a level unless {Keys} has another use for it. */
export const LOOK_KEY = 71;

export function isKeyList(codes: readonly number[]): boolean {
  const usable = new Set(codes.filter((code) => KEY_BY_CODE.has(code) && code !== ON_CODE));
  return codes.length === ACTIONS.length && usable.size === ACTIONS.length;
}

export function listText(codes: readonly number[]): string {
  return ['{', ...codes, '}'].join(' ');
}

export function parseKeyList(text: string): number[] {
  const codes = text
    .split(/[\s,{}]+/)
    .filter(Boolean)
    .map(Number);
  if (isKeyList(codes)) return codes;
  throw new SyntaxError(`expected nine different key codes other than ON, as in ${listText(DEFAULT_KEYS)}`);
}

/** The name of the key that does this, for a reel. */
export function keyFor(action: Action, codes: readonly number[] = DEFAULT_KEYS): string {
  return KEY_BY_CODE.get(codes[ACTIONS.indexOf(action)])?.name ?? '';
}
