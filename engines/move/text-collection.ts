// Level collections as text: .xsb, .sok and .txt are all read alike.

import { boardOf } from './board';
import { type Collection, checkLevelCount, type Layout, LazyLevel, type Level, layoutOf, TOO_LARGE } from './level';
import { expandedLength } from './run-length';
import { MAX_MOVES, type Solution, verify } from './solution';
import { classifyLines, expandRows, hasRows, isFarTooLarge, type TextLine } from './text-lines';
import { field, type Gap, headingOf, openingRemark, remarkedTitle, solutionsIn } from './text-notes';

interface FoundBoard {
  readonly line: number;
  layout(): Layout;
}

const FEWEST_ROWS = 3;
const LONGEST_TITLE = 20;

/** Nothing if the run is decoration, such as a rule of `#` or `*`. */
function boardOfRun(run: readonly TextLine[]): FoundBoard | undefined {
  const line = run[0].number;
  const texts = run.map(({ text }) => text);
  if (isFarTooLarge(texts))
    return { line, layout: () => ({ width: 0, height: 0, boxes: 0, rows: [], error: TOO_LARGE }) };
  if (!texts.some((text) => /[@+pP$b]/.test(text)) || !hasRows(texts, FEWEST_ROWS)) return undefined;
  return { line, layout: () => layoutOf(expandRows(texts)) };
}

/** There is one more gap than there are boards. */
function findBoards(lines: Iterable<TextLine>): { boards: FoundBoard[]; gaps: Gap[] } {
  const boards: FoundBoard[] = [];
  const gaps: Gap[] = [];
  let gap: TextLine[] = [];
  let run: TextLine[] = [];
  const endRun = (): void => {
    const end = run.findLastIndex(({ kind }) => kind === 'board') + 1;
    const board = boardOfRun(run.slice(0, end));
    if (board) {
      checkLevelCount(boards.push(board), board.line);
      gaps.push(gap);
      gap = run.slice(end);
    } else for (const line of run) gap.push(line);
    run = [];
  };
  for (const line of lines) {
    if (line.kind === 'board' || (line.kind === 'filler' && run.length > 0)) run.push(line);
    else {
      if (run.length > 0) endRun();
      gap.push(line);
    }
  }
  if (run.length > 0) endRun();
  return { boards, gaps: [...gaps, gap] };
}

/** A short line before the next board is its title, and no solution, unless it can be played on this one. */
function isTitle(solution: Solution, heading: TextLine | undefined, layout: () => Layout): boolean {
  if (solution.line !== heading?.number || solution.text.length > LONGEST_TITLE) return false;
  const { rows, error } = layout();
  if (error || (expandedLength(solution.text) ?? 0) > MAX_MOVES) return true;
  return verify(boardOf(rows), solution).result === 'illegal';
}

export function parseTextCollection(text: string): Collection {
  const { boards, gaps } = findBoards(classifyLines(text));
  const author = field(gaps[0], 'author') ?? field(gaps[0], 'copyright');
  const levels: Level[] = [];
  for (const [index, { line, layout }] of boards.entries()) {
    const before = gaps[index];
    const after = gaps[index + 1];
    const isLast = index === boards.length - 1;
    const heading = headingOf(before, index === 0);
    const isSolution = levels.at(-1)?.solutions.some((solution) => solution.line === heading?.number);
    const title =
      field(after, 'title') ??
      remarkedTitle(before, after, index === 0, isLast) ??
      (isSolution ? undefined : heading?.text.trim()) ??
      String(index + 1);
    const nextHeading = isLast ? undefined : headingOf(after, false);
    const solutions = solutionsIn(after).filter((solution) => !isTitle(solution, nextHeading, layout));
    levels.push(
      new LazyLevel({ number: index + 1, title, author: field(after, 'author') ?? author, line, solutions }, layout),
    );
  }
  return { title: field(gaps[0], 'title', 'collection') ?? openingRemark(gaps[0]), author, levels };
}
