// A DOS program's steps, calls and clues, as lines of text.

import { grouped, onOneLine } from '../../hardware/rig/base/text';
import type { Clue } from '../../roms/dos/debug/clues';
import { type Location, placeText } from '../../roms/dos/debug/location';
import type { PostMortem } from '../../roms/dos/debug/post-mortem';
import { registerText, type ShownFrame } from '../../roms/dos/debug/shown-state';
import { effectText, type ShownStep } from '../../roms/dos/debug/shown-steps';
import { table } from './table';

const MOST_FRAMES_SHOWN = 12;

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
const lineText = (location: Location): string => (location.file === undefined ? '' : placeText(location));

/** Users' text comes last, behind a bar. A column that is empty in every row takes no room. */
function aligned(rows: readonly (readonly string[])[], sources: readonly (string | undefined)[]): string[] {
  const used = (rows[0] ?? []).flatMap((_, at) => (rows.some((row) => row[at] !== '') ? at : []));
  const cells = rows.map((row, at) => [...used.map((column) => row[column]), sources[at] ? `| ${sources[at]}` : '']);
  return rows.length === 0 ? [] : table(cells.map((row) => row.map(onOneLine))).split('\n');
}

/** A line of source is shown once for the instructions that it has in a row. */
export function stepLines(steps: readonly ShownStep[], hasTicks: boolean): string[] {
  const rows = steps.map((step) => [
    hasTicks ? `tick ${step.tick}` : '',
    step.address,
    step.symbol ?? '',
    lineText(step),
    step.text,
    effectText(step),
  ]);
  const isRepeat = (step: ShownStep, last?: ShownStep): boolean =>
    last !== undefined && lineText(last) === lineText(step) && last.address < step.address;
  return aligned(
    rows,
    steps.map((step, at) => (isRepeat(step, steps[at - 1]) ? undefined : step.source)),
  );
}

function frameLines(frames: readonly ShownFrame[]): string[] {
  const lines = aligned(
    frames.map((frame) => [
      frame.routine,
      frame.address,
      lineText(frame),
      frame.times > 1 ? `${grouped(frame.times)} times` : '',
    ]),
    frames.map(({ source }) => source),
  );
  return lines.length > MOST_FRAMES_SHOWN
    ? [...lines.slice(0, MOST_FRAMES_SHOWN - 2), '...', ...lines.slice(-1)]
    : lines;
}

function clueLines({ text, written }: Clue): string[] {
  if (!written) return [onOneLine(text)];
  const writer = [`${onOneLine(written.address)} was last written by:`, ...indented(stepLines([written.by], true))];
  return [onOneLine(text), ...indented(writer)];
}

function registerLine(registers: PostMortem['registers']): string {
  const values = Object.entries(registers).map(([name, value]) => `${name.toUpperCase()}=${registerText(name, value)}`);
  return `registers: ${values.join(' ')}`;
}

/** All but the last instructions. */
export function situationLines({ doing, registers, calls, hasGap, clues }: PostMortem, hasRegisters = true): string[] {
  const heading = `call stack${hasGap ? ', in which some calls of this long run may be missing' : ''}:`;
  return [
    ...(doing ? [onOneLine(doing)] : []),
    ...clues.flatMap(clueLines),
    ...(hasRegisters ? [registerLine(registers)] : []),
    ...(calls.length > 0 ? [heading, ...indented(frameLines(calls))] : []),
  ];
}

/** A failure's probes have the registers already, but only 16 bits of each. */
export function postMortemLines(postMortem: PostMortem): string[] {
  const { instructions, beforeSkip } = postMortem;
  const lines = stepLines(instructions, false);
  if (beforeSkip !== undefined) lines.splice(beforeSkip, 0, '...');
  return [
    ...situationLines(postMortem, 'eax' in postMortem.registers),
    ...(lines.length > 0 ? ['last instructions:', ...indented(lines)] : []),
  ];
}
