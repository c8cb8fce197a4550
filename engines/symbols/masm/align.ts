// MASM and TASM do not list the source's line numbers, so the rows are matched with the source's statements, in order.
// False conditionals and .XLIST leave statements out, and wrapping adds rows. Where that allows a choice, the match is tried
// first, and the others if it leads nowhere. Comments and spacing play no part.
import { type SourceLines, sourceChanged } from '../base/listing';
import type { FindSource, TextFile } from '../base/symbols';
import { Unusable } from '../base/text';
import type { Row } from './rows';
import { flatten, type SourceStatement, statementKey } from './source';

interface KeyedRow {
  readonly row: Row;
  readonly key: string;
}

/** The next statement and the next row, by index. */
interface Position {
  readonly statement: number;
  readonly row: number;
  /** For the row before, the index of the statement that it was given to. */
  readonly given?: number;
}

const NO_STATEMENT = -1;
/** For each row and statement. It keeps the time linear when the source has changed. */
const STEPS_ALLOWED = 20;

function agrees({ row, key }: KeyedRow, statement: SourceStatement): boolean {
  // MASM 1 marks the INCLUDE line itself.
  if (row.isIncluded !== statement.isIncluded && !key.startsWith('include')) return false;
  if (statement.isInert && row.offset !== undefined) return false;
  return key === statement.key || (row.isWide && statement.key.startsWith(key));
}

/** The likeliest is the last. */
function movesFrom(at: Position, rows: readonly KeyedRow[], statements: readonly SourceStatement[]): Position[] {
  const keyed = rows[at.row];
  const statement: SourceStatement | undefined = statements[at.statement];
  const moves: Position[] = [];
  if (keyed.row.mayBeRest) moves.push({ statement: at.statement, row: at.row + 1, given: at.given });
  if (!statement) return moves;
  if (statement.isMissingFile && keyed.row.isIncluded)
    moves.push({ statement: at.statement, row: at.row + 1, given: NO_STATEMENT });
  if (statement.runEnd !== undefined) moves.push({ statement: statement.runEnd, row: at.row, given: at.given });
  if (agrees(keyed, statement)) moves.push({ statement: at.statement + 1, row: at.row + 1, given: at.statement });
  return moves;
}

function keyedRows(rows: readonly Row[]): KeyedRow[] {
  const keyed = rows.filter((row) => !row.isExpansion).map((row) => ({ row, key: statementKey(row.text) }));
  // Nothing after the last offset and END matters, and some versions put totals there.
  const last = keyed.findLastIndex(({ row }) => row.offset !== undefined || /^end\b/i.test(row.text));
  return keyed.slice(0, last + 1).filter(({ key }) => key !== '');
}

export function alignMasm(listed: readonly Row[], source: TextFile, findSource: FindSource): SourceLines {
  const rows = keyedRows(listed);
  const statements = flatten(source, findSource);
  const given: (number | undefined)[] = [];
  const tried = new Set<number>();
  const pending: Position[] = [{ statement: 0, row: 0 }];
  let furthest = pending[0];
  for (let steps = STEPS_ALLOWED * (rows.length + statements.length + 1); steps > 0; steps--) {
    const at = pending.pop();
    if (!at) break;
    if (at.row > 0) given[at.row - 1] = at.given;
    if (at.row > furthest.row) furthest = at;
    if (at.row === rows.length) break;
    const id = at.row * (statements.length + 1) + at.statement;
    if (!tried.has(id)) pending.push(...movesFrom(at, rows, statements));
    tried.add(id);
  }
  if (furthest.row < rows.length) {
    const { file, line } = statements[furthest.statement] ?? statements.at(-1) ?? { file: source, line: 1 };
    throw new Unusable(rows[furthest.row].row.at, sourceChanged(file, line));
  }
  const found: SourceLines = new Map();
  for (const [index, { row }] of rows.entries()) {
    const statement = statements[given[index] ?? NO_STATEMENT];
    if (statement) found.set(row.at, statement);
  }
  return found;
}
