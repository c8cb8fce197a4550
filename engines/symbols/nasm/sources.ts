// Which line of which file each row of a NASM listing comes from.
import { type SourceLines, sourceChanged } from '../listing';
import type { FindSource, TextFile } from '../symbols';
import { keyOf, linesOf, Unusable } from '../text';
import type { Row } from './rows';

/** One reading of a file. The main source has no name. */
interface Inclusion {
  readonly name?: string;
  readonly rows: Row[];
}

export interface Nesting {
  readonly inclusions: readonly Inclusion[];
  /** For each row, the listing's line of the source line that it belongs to. */
  readonly owners: readonly number[];
}

/** What the rows of one level are: a file's lines, a repetition of some of them, or a macro's expansion. */
interface Level {
  readonly owner: number;
  readonly inclusion?: Inclusion;
  /** The rows between %rep and %endrep, by their numbers. */
  readonly body?: ReadonlyMap<number, Row>;
}

const INCLUDE = /^%include\b\s*["'`<]?([^"'`>;]*)/i;
/** NASM cuts the text of a line at about this length. */
const LONGEST_TEXT = 1000;

export function readNesting(rows: readonly Row[]): Nesting {
  const main: Inclusion = { rows: [] };
  const inclusions = [main];
  const owners: number[] = [];
  const levels: Level[] = [{ owner: 0, inclusion: main }];
  let body = new Map<number, Row>();
  let repDepth = 0;
  for (const [index, row] of rows.entries()) {
    if (row.level >= levels.length) {
      const before = rows[index - 1]?.text ?? '';
      const name = INCLUDE.exec(before)?.[1].trim();
      const inclusion = name === undefined ? undefined : { name, rows: [] };
      const isRepetition = /^%endrep\b/i.test(before);
      if (inclusion) inclusions.push(inclusion);
      const parent = levels[levels.length - 1];
      const mayRepeatSource = isRepetition && (parent.inclusion || parent.body);
      levels.push({ owner: owners[index - 1] ?? row.at, inclusion, body: mayRepeatSource ? body : undefined });
    }
    levels.length = Math.min(levels.length, row.level + 1);
    const level = levels[levels.length - 1];
    if (!level.inclusion) {
      const repeated = level.body?.get(row.number);
      owners.push(repeated && keyOf(repeated.text) === keyOf(row.text) ? repeated.at : level.owner);
      continue;
    }
    level.inclusion.rows.push(row);
    owners.push(row.at);
    if (/^%rep\b/i.test(row.text) && repDepth++ === 0) body = new Map();
    if (/^%endrep\b/i.test(row.text)) repDepth = Math.max(0, repDepth - 1);
    if (repDepth > 0) body.set(row.number, row);
  }
  return { inclusions, owners };
}

/** The keys of a file's lines. One that ends in a backslash has the next joined to it, which is then undefined. */
function keysOf(file: TextFile): (string | undefined)[] {
  const keys: (string | undefined)[] = [];
  let start = 0;
  for (const [index, line] of linesOf(file.text).entries()) {
    const isContinued = line.endsWith('\\');
    keys.push(undefined);
    keys[start] = (keys[start] ?? '') + keyOf(isContinued ? line.slice(0, -1) : line);
    if (!isContinued) start = index + 1;
  }
  return keys;
}

function agrees(row: Row, key = ''): boolean {
  const listed = keyOf(row.text);
  return listed === key || (row.text.length > LONGEST_TEXT / 2 && key.startsWith(listed));
}

export function alignNasm(
  { inclusions }: Nesting,
  hasSourceNumbers: boolean,
  source: TextFile,
  findSource: FindSource,
): SourceLines {
  const found: SourceLines = new Map();
  const keysByPath = new Map<string, (string | undefined)[]>();
  for (const { name, rows } of inclusions) {
    const file = name === undefined ? source : findSource(name);
    if (!file) continue;
    const keys = keysByPath.get(file.path) ?? keysOf(file);
    keysByPath.set(file.path, keys);
    let line = 0;
    let isAfterGap = false;
    for (const row of rows) {
      line = hasSourceNumbers ? row.number : line + 1;
      const isSkipped = (key: string | undefined): boolean => key === undefined || (isAfterGap && key !== '[list+]');
      while (!hasSourceNumbers && line <= keys.length && isSkipped(keys[line - 1])) line++;
      if (!hasSourceNumbers && isAfterGap && !agrees(row, keys[line - 1])) line++;
      if (!agrees(row, keys[line - 1])) throw new Unusable(row.at, sourceChanged(file, line));
      found.set(row.at, { file, line });
      isAfterGap = keyOf(row.text).startsWith('[list-]');
    }
  }
  return found;
}
