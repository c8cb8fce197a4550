/** Aligned columns. `alignment` has an `l` or `r` for each. */
export function table(rows: readonly (readonly string[])[], alignment = ''): string {
  const widths: number[] = [];
  for (const row of rows) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, cell.length);
  const aligned = (cell: string, at: number): string =>
    alignment[at] === 'r' ? cell.padStart(widths[at]) : cell.padEnd(widths[at]);
  return rows.map((row) => row.map(aligned).join('  ').trimEnd()).join('\n');
}
