// Which line of which file each row of a NASM listing comes from.
import { type SourceLines, sourceChanged } from '../base/listing';
import type { FindSource, TextFile } from '../base/symbols';
import { keyOf, linesOf, Unusable } from '../base/text';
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
  /** The rows between %rep and %endrep, by their keys. Null stands for a text that several have. */
  readonly body?: ReadonlyMap<string, Row | null>;
}

const INCLUDE = /^%include\b\s*["'`<]?([^"'`>;]*)/i;
/** NASM cuts a long line short: older versions after about 215 characters, and newer ones after 1,000, with three dots. */
const MAY_BE_CUT = 150;

/** Only from NASM 2.15 on has a repeated line its own number. */
const numberedKey = (row: Row): string => `${row.number} ${keyOf(row.text)}`;

export function readNesting(rows: readonly Row[]): Nesting {
  const main: Inclusion = { rows: [] };
  const inclusions = [main];
  const owners: number[] = [];
  const levels: Level[] = [{ owner: 0, inclusion: main }];
  let body = new Map<string, Row | null>();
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
      const repeated = level.body?.get(numberedKey(row)) ?? level.body?.get(keyOf(row.text));
      owners.push(repeated?.at ?? level.owner);
      continue;
    }
    level.inclusion.rows.push(row);
    owners.push(row.at);
    if (/^%rep\b/i.test(row.text) && repDepth++ === 0) body = new Map();
    if (/^%endrep\b/i.test(row.text)) repDepth = Math.max(0, repDepth - 1);
    if (repDepth === 0) continue;
    const key = keyOf(row.text);
    body.set(numberedKey(row), row).set(key, body.has(key) ? null : row);
  }
  return { inclusions, owners };
}

/** Of a file's lines. One that ends in a backslash has the next joined to it, which is then undefined. */
type Keys = (string | undefined)[];

function keysOf(file: TextFile): Keys {
  const keys: Keys = [];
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
  return listed === key || (row.text.length > MAY_BE_CUT && key.startsWith(listed.replace(/\.{3}$/, '')));
}

/** The line after `last`, beyond what is joined to that one or hidden by `[list -]`. */
function nextLine(keys: Keys, last: number): number {
  let next = last;
  if (keys[last - 1]?.startsWith('[list-]')) {
    while (next < keys.length && !keys[next]?.startsWith('[list+]')) next++;
    next++;
  }
  while (next < keys.length && keys[next] === undefined) next++;
  return next + 1;
}

/**
 * Lines are counted, since the listing's numbers are not always the source's: old versions number their own rows, and 2.15
 * goes on from the %include line. The number only helps where a macro has turned the listing off.
 */
export function alignNasm({ inclusions }: Nesting, source: TextFile, findSource: FindSource): SourceLines {
  const found: SourceLines = new Map();
  const keysByPath = new Map<string, Keys>();
  for (const { name, rows } of inclusions) {
    const file = name === undefined ? source : findSource(name);
    if (!file) continue;
    const keys = keysByPath.get(file.path) ?? keysOf(file);
    keysByPath.set(file.path, keys);
    let line = 0;
    for (const row of rows) {
      line = nextLine(keys, line);
      if (!agrees(row, keys[line - 1])) {
        if (row.number <= line || !agrees(row, keys[row.number - 1]))
          throw new Unusable(row.at, sourceChanged(file, line));
        line = row.number;
      }
      found.set(row.at, { file, line });
    }
  }
  return found;
}
