// Run-length encoding, as boards and solutions use it: `3r2(dL)` is `rrrdLdL`.

/** Walks the encoding once. Gives nothing if a count is zero or repeats nothing, or a bracket is unbalanced. */
function fold<T>(
  text: string,
  literal: (run: string) => T,
  append: (head: T, tail: T, times: number) => T,
): T | undefined {
  const open: { head: T; times: number }[] = [];
  let head = literal('');
  const token = /(\d*)(?:(\()|(\))|([^\d()]+))/y;
  while (token.lastIndex < text.length) {
    const found = token.exec(text);
    if (!found) return undefined;
    const [, count, opens, closes, run] = found;
    const times = count === '' ? 1 : Number(count);
    if (times === 0) return undefined;
    if (opens) {
      open.push({ head, times });
      head = literal('');
    } else if (closes) {
      const outer = open.pop();
      if (!outer || count !== '') return undefined;
      head = append(outer.head, head, outer.times);
    } else head = append(append(head, literal(run[0]), times), literal(run.slice(1)), 1);
  }
  return open.length === 0 ? head : undefined;
}

/** The length after expansion, found without expanding. Nothing if the text is not a valid encoding. */
export function expandedLength(text: string): number | undefined {
  return fold(
    text,
    (run) => run.length,
    (head, tail, times) => (tail === 0 ? head : head + tail * times),
  );
}

/** How often a symbol is in the expansion of a valid encoding. */
export function expandedCount(text: string, symbol: string): number {
  const count = fold(
    text,
    (run) => run.split(symbol).length - 1,
    (head, tail, times) => (tail === 0 ? head : head + tail * times),
  );
  return count ?? 0;
}

/** Check `expandedLength` first. */
export function expand(text: string): string {
  const expanded = fold(
    text,
    (run) => run,
    (head, tail, times) => (tail === '' ? head : head + tail.repeat(times)),
  );
  return expanded ?? '';
}
