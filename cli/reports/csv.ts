import { inert } from '../../hardware/rig/base/text';
import { gridTable } from './grid';
import type { Summary } from './summary';

/** With these, in ASCII or in full width, a spreadsheet starts a formula. It may trim blanks and quotes first. */
const FORMULA = /^[\s"]*[=+\-@＝＋－＠]|^\t/;
/** In many countries a spreadsheet parts cells at semicolons, and then knows nothing of our quotes. */
const FORMULA_WITHIN = /(?<=[;\t])(?=[\s"]*[=+\-@＝＋－＠])/g;

function cell(text: string): string {
  const safe = (FORMULA.test(text) ? "'" : '') + inert(text).replace(FORMULA_WITHIN, "'");
  return /[",;\t]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** Without `--each` there is one row, which names no file. */
export function* csvReport({ grid, results }: Summary): Generator<string> {
  const alone = { name: 'file', files: [''], reels: results.map(({ name }) => name), warnings: [] };
  for (const row of gridTable(grid ?? alone, results)) yield `${row.map(cell).join(',')}\n`;
}
