import { unknownName } from './input-error';
import type { Probe, Program, Rom } from './rom';

/** A listed probe, or one of a family, by its name in any letter case. */
export function probeNamed(word: string, { probes, probeFamilies = {} }: Rom): Probe<Program> {
  const name = word.toLowerCase();
  if (Object.hasOwn(probes, name)) return probes[name];
  for (const family of Object.values(probeFamilies)) {
    const probe = family.find(name);
    if (probe) return probe;
  }
  throw unknownName('probe', word, Object.keys({ ...probes, ...probeFamilies }));
}
