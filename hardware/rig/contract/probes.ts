import { unknownName } from '../base/input-error';
import { hex } from '../base/text';
import type { Probe, ProbeValue, Program, Rom } from './rom';

/** A listed probe, or one of a family, by its name in any letter case. */
export function probeNamed(word: string, { probes, probeFamilies = {} }: Rom): Probe<Program> {
  const name = word.toLowerCase();
  if (Object.hasOwn(probes, name)) return probes[name];
  for (const family of Object.values(probeFamilies)) {
    const probe = family.find(name, word);
    if (probe) return probe;
  }
  throw unknownName('probe', word, Object.keys({ ...probes, ...probeFamilies }));
}

/** As a reel could write it. With `hexDigits`, a whole number from 0 up is in hexadecimal. */
export function shownValue(value: ProbeValue, hexDigits?: number): string {
  const isHex = hexDigits !== undefined && Number.isSafeInteger(value) && Number(value) >= 0;
  return isHex ? `0x${hex(Number(value), hexDigits)}` : JSON.stringify(value);
}
