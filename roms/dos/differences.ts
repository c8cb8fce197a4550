// Shows how two texts differ, by their lines.

const MOST_SHOWN = 8;
const WIDEST = 100;

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

function firstDifference(one: ArrayLike<string>, other: ArrayLike<string>): number {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return at;
}

/** Lines are quoted, so that their endings show, and a long one is cut to the part from `column`. */
function listed(label: string, lines: readonly string[], first: number, column: number): string[] {
  const shown = lines.slice(0, MOST_SHOWN).map((line, at) => {
    const start = at === 0 && line.length > WIDEST ? Math.max(0, column - WIDEST / 2) : 0;
    const part = JSON.stringify(line.slice(start, start + WIDEST));
    return `${label} line ${first + at + 1}: ${start > 0 ? '...' : ''}${part}${line.length > start + WIDEST ? '...' : ''}`;
  });
  return lines.length > MOST_SHOWN ? [...shown, `${label} and ${lines.length - MOST_SHOWN} more`] : shown;
}

/** The lines between those that the two share at the start and at the end. */
export function differingLines(expected: string, actual: string): string[] {
  const [wanted, found] = [linesOf(expected), linesOf(actual)];
  const first = firstDifference(wanted, found);
  const shared = firstDifference(wanted.slice(first).reverse(), found.slice(first).reverse());
  const column = firstDifference(wanted[first] ?? '', found[first] ?? '');
  const middleOf = (lines: string[]): string[] => lines.slice(first, lines.length - shared);
  return [
    ...listed('expected', middleOf(wanted), first, column),
    ...listed('actual  ', middleOf(found), first, column),
  ];
}
