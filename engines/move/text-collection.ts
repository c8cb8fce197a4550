// Level collections as text: .xsb, .sok and .txt are all read alike.
import { boardOf } from './board';
import { type Collection, type Layout, type Level, layoutOf, TOO_LARGE } from './level';
import { expandedLength } from './run-length';
import { MAX_MOVES, type Solution, verify } from './solution';
import { classifyLines, expandRows, type TextLine } from './text-lines';
import { field, type Gap, headingOf, openingRemark, remarkedTitle, solutionsIn } from './text-notes';

interface FoundBoard {
  readonly line: number;
  readonly layout: Layout;
}

const FEWEST_ROWS = 3;
const LONGEST_TITLE = 20;

/** Nothing if the run is decoration, such as a rule of `#` or `*`. */
function layoutOfRun(run: readonly TextLine[]): Layout | undefined {
  const rows = expandRows(run);
  if (!rows) return { width: 0, height: 0, boxes: 0, rows: [], error: TOO_LARGE };
  return rows.length >= FEWEST_ROWS && rows.some((row) => /[@+pP$b]/.test(row)) ? layoutOf(rows) : undefined;
}

/** There is one more gap than there are boards. */
function findBoards(lines: readonly TextLine[]): { boards: FoundBoard[]; gaps: Gap[] } {
  const boards: FoundBoard[] = [];
  const gaps: Gap[] = [];
  let gapStart = 0;
  for (let start = 0; start < lines.length; start++) {
    if (lines[start].kind !== 'board') continue;
    let end = start;
    for (let at = start; lines[at]?.kind === 'board' || lines[at]?.kind === 'filler'; at++) {
      if (lines[at].kind === 'board') end = at;
    }
    const layout = layoutOfRun(lines.slice(start, end + 1));
    if (layout) {
      boards.push({ line: lines[start].number, layout });
      gaps.push(lines.slice(gapStart, start));
      gapStart = end + 1;
    }
    start = end;
  }
  return { boards, gaps: [...gaps, lines.slice(gapStart)] };
}

/** A short line before the next board is its title, and no solution, unless it can be played on this one. */
function isTitle(solution: Solution, heading: TextLine | undefined, { rows, error }: Layout): boolean {
  if (solution.line !== heading?.number || solution.text.length > LONGEST_TITLE) return false;
  if (error || (expandedLength(solution.text) ?? 0) > MAX_MOVES) return true;
  return verify(boardOf(rows), solution).result === 'illegal';
}

export function parseTextCollection(text: string): Collection {
  const { boards, gaps } = findBoards(classifyLines(text));
  const author = field(gaps[0], 'author') ?? field(gaps[0], 'copyright');
  const levels: Level[] = [];
  for (const [index, { line, layout }] of boards.entries()) {
    const [before, after] = [gaps[index], gaps[index + 1]];
    const isLast = index === boards.length - 1;
    const heading = headingOf(before);
    const isSolution = levels.at(-1)?.solutions.some((solution) => solution.line === heading?.number);
    const title =
      field(after, 'title') ??
      remarkedTitle(before, after, index === 0, isLast) ??
      (isSolution ? undefined : heading?.text.trim()) ??
      String(index + 1);
    const nextHeading = isLast ? undefined : headingOf(after);
    const solutions = solutionsIn(after).filter((solution) => !isTitle(solution, nextHeading, layout));
    levels.push({ number: index + 1, title, author: field(after, 'author') ?? author, line, ...layout, solutions });
  }
  return { title: field(gaps[0], 'title', 'collection') ?? openingRemark(gaps[0]), author, levels };
}
