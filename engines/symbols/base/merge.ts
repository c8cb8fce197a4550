// Joins what several files tell of one program.
import type { Line, Name, Symbols, TextFile } from './symbols';

/** What one file tells, in any order. */
export interface Findings {
  readonly names: readonly Name[];
  readonly lines: readonly Line[];
  readonly sources: readonly TextFile[];
}

/** MASM keeps this much of a name. */
const SIGNIFICANT_LENGTH = 31;

const endOf = ({ place, length }: Line): number => place + length;
const byPlace = (a: { readonly place: number }, b: { readonly place: number }): number => a.place - b.place;

/** A map may have a name in upper case, or with the underscore that C puts before it. */
function mergeNames(findings: readonly Findings[]): Name[] {
  const merged: Name[] = [];
  const earlier = new Map<string, number>();
  for (const { names } of findings) {
    const ownStart = merged.length;
    for (const name of names) {
      const key = `${name.place} ${name.name.replace(/^_/, '').slice(0, SIGNIFICANT_LENGTH).toUpperCase()}`;
      const index = earlier.get(key);
      if (index === undefined || (index >= ownStart && merged[index].name !== name.name)) {
        earlier.set(key, merged.push(name) - 1);
      } else if (name.kind === 'routine' && merged[index].kind === 'label') {
        merged[index] = { ...merged[index], kind: 'routine' };
      }
    }
  }
  return merged.sort(byPlace);
}

/** In order, with a line's adjacent pieces joined. Where two overlap, the earlier is cut short. */
function tidied(lines: readonly Line[]): Line[] {
  const tidy: Line[] = [];
  for (const line of lines.toSorted(byPlace)) {
    const last = tidy.pop();
    const isSame = last?.file === line.file && last.line === line.line && last.isCode === line.isCode;
    if (isSame && endOf(last) === line.place) {
      tidy.push({ ...last, length: last.length + line.length });
      continue;
    }
    if (last && endOf(last) <= line.place) tidy.push(last);
    else if (last && last.place < line.place) tidy.push({ ...last, length: line.place - last.place });
    tidy.push(line);
  }
  return tidy;
}

/** Adds each line up to where it meets one that is kept. Both lists are tidy. */
function fillGaps(kept: readonly Line[], added: readonly Line[]): Line[] {
  const all = [...kept];
  let next = 0;
  for (const line of added) {
    while (next < kept.length && endOf(kept[next]) <= line.place) next++;
    const length = Math.min(line.length, (kept[next]?.place ?? Infinity) - line.place);
    if (length > 0) all.push(length === line.length ? line : { ...line, length });
  }
  return all.sort(byPlace);
}

/** Earlier findings win. */
export function merge(findings: readonly Findings[], warnings: readonly string[]): Symbols {
  const lines = findings.map((found) => tidied(found.lines)).reduce(fillGaps, []);
  const sources = new Map(findings.flatMap((found) => found.sources.map(({ path, text }) => [path, text] as const)));
  return { names: mergeNames(findings), lines, sources, warnings };
}
