// Adding, changing and removing a reel's expectations.
import { InputError, quote } from '../../../hardware/rig/base/input-error';
import type { Rom } from '../../../hardware/rig/contract/rom';
import { splitLimit } from '../../../hardware/rig/reel/expectation';
import { STATEMENTS } from '../../../hardware/rig/reel/statement';
import { commentStart, splitHead, splitStatement } from '../../../hardware/rig/reel/words';
import type { OpenReel } from './open-reel';
import type { Cue, Run } from './run';
import { textWith, textWithLine } from './splice';

const USUAL_PATIENCE = '1min';
/** As a recorder writes it, before each check of a user's program. */
const WAIT_FOR_REST = /^wait until (waiting|exit) = \d+ within \d+s$/;

/** What is typed may leave out `expect`, and the time of a `wait until`. Text in quotes is looked for on the screen. */
export function statementOf(typed: string, { statements = {} }: Rom): string {
  const line = typed.trim();
  const [keyword, rest] = splitStatement(line);
  if (/^["“]/.test(line)) return `expect text ${line}`;
  if (keyword === '') return line;
  const isKeyword =
    keyword === 'pin' ||
    keyword === 'include' ||
    Object.hasOwn(STATEMENTS, keyword) ||
    Object.hasOwn(statements, keyword);
  if (!isKeyword || /^[=!<>]/.test(rest)) return `expect ${line}`;
  if (keyword !== 'wait' || splitHead(rest)[0] !== 'until' || splitLimit(rest)[1] !== '') return line;
  const end = commentStart(line);
  return `${line.slice(0, end).trimEnd()} within ${USUAL_PATIENCE} ${line.slice(end)}`.trimEnd();
}

/** Whether a person wrote it, and not the recorder. */
export function isUsers({ kind, line, isExpectation, included }: Cue, { lines }: Run): boolean {
  return isExpectation && kind !== 'check' && !WAIT_FOR_REST.test(included?.text ?? lines[line - 1]);
}

/** It would have no row in the list, and so could not be edited or removed. */
function refuseInput({ cues, lines }: Run, line: number): void {
  if (cues.some((cue) => cue.line === line && (!cue.isExpectation || cue.included)))
    throw new InputError(`${quote(lines[line - 1])} is not an expectation; input is added by playing`);
}

/** A mask changes every SCREEN digest after it. If they all held before, they are written anew. */
function mendScreens(open: OpenReel, before: Run, ...lines: string[]): void {
  const hasMask = lines.some((line) => splitStatement(line)[0] === 'mask');
  const { text, newScreens, timeline } = open.settledRun();
  if (!hasMask || newScreens.isEmpty || before.failures.some(({ kind }) => kind === 'screen')) return;
  const { tick } = timeline;
  open.amend(newScreens.applyTo(text), tick);
}

/** Adds it at the current tick, unless it is there already. After one that waits, the timeline stands where that ends. */
export function addExpectation(open: OpenReel, typed: string): void {
  const run = open.settledRun();
  const statement = statementOf(typed, run.reel.rom);
  const isSame = (line: number): boolean => `${splitStatement(run.lines[line - 1])}` === `${splitStatement(statement)}`;
  if (statement === '' || run.cues.some(({ tick, line }) => tick === run.timeline.tick && isSame(line))) return;
  const { text, line } = textWith(run, statement);
  open.revise('new expectation', { text }, (tried) => {
    refuseInput(tried, line);
    return tried.cues.find((cue) => cue.line > line)?.tick ?? tried.timeline.end;
  });
  mendScreens(open, run, statement);
}

/** With nothing typed, the line goes. */
export function rewriteLine(open: OpenReel, line: number, typed: string): void {
  const run = open.settledRun();
  const statement = statementOf(typed, run.reel.rom);
  if (statement === run.lines[line - 1].trim()) return;
  const wasExpectation = run.cues.some((cue) => cue.line === line && cue.isExpectation);
  const { tick } = run.timeline;
  open.revise(
    `${statement ? 'edit' : 'removal'} of line ${line}`,
    { text: textWithLine(run, line, statement) },
    (tried) => {
      if (statement && wasExpectation) refuseInput(tried, line);
      return tick;
    },
  );
  mendScreens(open, run, statement, run.lines[line - 1]);
}
