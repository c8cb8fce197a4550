// `"TEXT" [at COLUMN ROW] [in COLOUR] [on COLOUR]`, as `expect text`, `expect no text` and `wait until text` have it.
import { quote } from '../base/input-error';
import type { Cell, ColouredText, Machine, Model, TextColours } from '../contract/machine';
import { parseInteger } from '../contract/options';
import { parseColour, shownColours } from './colours';
import { parseSought, type Sought, shownSought, spansLines } from './sought';

export interface ScreenText {
  readonly sought: Sought;
  readonly at?: Cell;
  readonly colours?: TextColours;
  /** Whether it must not be there. */
  readonly isAbsent?: boolean;
}

const FARTHEST_CELL = 9999;
const CLAUSES: readonly string[] = ['at', 'in', 'on'];

/** The words of each clause, by the word that opens it. Nothing unless they are all in clauses, one of each at most. */
function clausesOf(words: readonly string[]): Partial<Record<string, string[]>> | undefined {
  const clauses: Partial<Record<string, string[]>> = {};
  let open: string[] | undefined;
  for (const word of words.map((each) => each.toLowerCase())) {
    if (CLAUSES.includes(word) && !clauses[word]) {
      open = [];
      clauses[word] = open;
    } else if (open) open.push(word);
    else return undefined;
  }
  return Object.values(clauses).some((clause) => clause?.length === 0) ? undefined : clauses;
}

/** `lead` is the words before it, for the message. */
export function parseScreenText(words: string, lead: string, model: Model): ScreenText {
  const usage = `${lead} "TEXT" [at COLUMN ROW]${model.hasColouredText ? ' [in COLOUR] [on COLOUR]' : ''}`;
  const [sought, rest] = parseSought(words, usage);
  if (spansLines(sought))
    throw new SyntaxError('a text is looked for within one line of the screen, so it cannot hold \\n');
  const clauses = clausesOf(rest);
  if (!clauses || (clauses.at && clauses.at.length !== 2)) throw new SyntaxError(`expected ${usage}`);
  const [column, row] = clauses.at?.map((word) => parseInteger(word, 0, FARTHEST_CELL)) ?? [];
  const at = clauses.at && { column, row };
  if (!clauses.in && !clauses.on) return { sought, at };
  if (!model.hasColouredText)
    throw new SyntaxError(`the ${model.name} has no text in the PC's sixteen colours; expect a frame instead`);
  const [foreground, background] = [clauses.in, clauses.on].map((name) => name && parseColour(name.join(' ')));
  return { sought, at, colours: { foreground, background } };
}

interface Match extends Cell {
  readonly text: string;
}

/** A line is tried with and without the blanks at its end, so that both `: ` and `$` can match there. */
function* matchesOf(pattern: RegExp, lines: readonly string[], at?: Cell): Generator<Match> {
  const search = new RegExp(pattern, pattern.flags + (at ? 'gy' : 'g'));
  for (const [row, whole] of lines.entries()) {
    if (at && row !== at.row) continue;
    for (const line of [whole.trimEnd(), whole]) {
      search.lastIndex = at?.column ?? 0;
      for (const { 0: text, index: column } of line.matchAll(search)) {
        if (!at || column === at.column) yield { text, column, row };
      }
    }
  }
}

/** Wherever it is, in any colours. */
function* colouredPlaces(
  { sought, at }: ScreenText,
  lines: readonly string[],
  machine: Machine,
): Generator<ColouredText> {
  const matches = typeof sought === 'string' ? [{ text: sought, ...at }] : matchesOf(sought, lines, at);
  for (const { text, column, row } of matches) {
    for (const place of text === '' ? [] : (machine.findColouredText?.(text) ?? []))
      if (row === undefined || (place.row === row && place.column === column)) yield place;
  }
}

/** Where it was found, or else what is there in its stead, as the end of a message. */
interface Search {
  readonly isFound: boolean;
  readonly remark: string;
}

function searchInColours(wanted: ScreenText, lines: readonly string[], machine: Machine): Search | undefined {
  const { foreground, background } = wanted.colours ?? {};
  let other: Search | undefined;
  for (const place of colouredPlaces(wanted, lines, machine)) {
    const where = `at ${Math.floor(place.column)} ${Math.floor(place.row)}`;
    const isInColours =
      (foreground ?? place.foreground) === place.foreground && (background ?? place.background) === place.background;
    if (isInColours) return { isFound: true, remark: `but it is ${where}` };
    other ??= { isFound: false, remark: `but it is${shownColours(place)} ${where}` };
  }
  return other;
}

function searchAt(sought: Sought, at: Cell, lines: readonly string[]): Search {
  const rest = [...(lines[at.row] ?? '')].slice(at.column);
  if (typeof sought !== 'string')
    return { isFound: !matchesOf(sought, lines, at).next().done, remark: `actual ${quote(rest.join('').trimEnd())}` };
  const there = rest.slice(0, [...sought].length).join('');
  return { isFound: there.trimEnd() === sought.trimEnd(), remark: `actual ${quote(there)}` };
}

function searchAnywhere(sought: Sought, lines: readonly string[], machine: Machine): Search {
  const isText = typeof sought === 'string';
  const row = lines.findIndex((line) =>
    isText ? line.includes(sought) : sought.test(line.trimEnd()) || sought.test(line),
  );
  if (row >= 0) return { isFound: true, remark: `but it is in row ${row}` };
  const pixel = isText ? machine.findText?.(sought) : undefined;
  if (pixel) return { isFound: true, remark: `but it is at pixel ${pixel.x}, ${pixel.y}` };
  const caveat = machine.findText && !machine.cells?.() ? ' in a font that can be read' : '';
  return { isFound: false, remark: `which is not on the screen${caveat}` };
}

/** Why the screen is not as expected, if it is not. */
export function textMiss(wanted: ScreenText, lines: readonly string[], machine: Machine): string | undefined {
  const { sought, at, colours, isAbsent = false } = wanted;
  const coloured = colours && searchInColours(wanted, lines, machine);
  const { isFound, remark } = coloured ?? (at ? searchAt(sought, at, lines) : searchAnywhere(sought, lines, machine));
  const place = at ? ` at ${at.column} ${at.row}` : '';
  const lead = `expected ${isAbsent ? 'no ' : ''}text ${shownSought(sought)}${place}${shownColours(colours ?? {})}`;
  if (at && machine.characterSize && lines[at.row]?.[at.column] === undefined)
    return `${lead}, but that is off the screen, which has ${lines[0]?.length ?? 0} columns and ${lines.length} rows`;
  if (isFound && colours && !coloured) return `${lead}, but the colours that it has cannot be told`;
  return isFound === isAbsent ? `${lead}, ${remark}` : undefined;
}
