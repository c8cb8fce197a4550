// What a reel can expect of standard output.
import { textOf } from '../../engines/dos/bytes';
import { quote } from '../../hardware/rig/base/input-error';
import { textDifference } from '../../hardware/rig/base/shown-differences';
import { counted, decodeText } from '../../hardware/rig/base/text';
import { refusePointer } from '../../hardware/rig/contract/host';
import type { OwnExpectation, OwnStatement } from '../../hardware/rig/contract/own-statement';
import { parseSought, type Sought, shownSought, spansLines } from '../../hardware/rig/reel/sought';
import { argumentsOf, fileName, splitHead } from '../../hardware/rig/reel/words';
import { OutputSearch } from './output-search';
import type { PcProgram } from './pc-program';
import { type DosProgram, underDos } from './program';
import { fromDos, toDos } from './text';

const USAGE = 'expect output "TEXT", = "TEXT", matching /PATTERN/ or like GOLDEN';
const ABSENCE_USAGE = 'expect no output "TEXT", or matching /PATTERN/';
const SHOWN_OUTPUT = 200;
const MOST_SURPLUS = 4096;
const NOTE_ON_ENDINGS = '; its lines end in \\r\\n';

const dosOf = (program: PcProgram): DosProgram => underDos(program, 'standard output; "expect text" reads the screen');
const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n');

function soughtIn(text: string, usage: string): Sought {
  const [sought, rest] = parseSought(text, usage);
  if (rest.length > 0) throw new SyntaxError(`expected ${usage}`);
  return typeof sought === 'string' ? fromDos(toDos(sought)) : sought;
}

/** What has it, once the output's lines end as a reel's do. */
function findButForEndings(sought: Sought, dos: DosProgram): string | undefined {
  return spansLines(sought) ? new OutputSearch(sought, withLineFeeds).find(dos) : undefined;
}

function watcherOf(sought: Sought, isAbsent: boolean): OwnExpectation<PcProgram>['watch'] {
  return (program) => {
    const search = new OutputSearch(sought);
    return () => search.isFoundSoFar(dosOf(program)) !== isAbsent;
  };
}

function expectPart(sought: Sought): OwnExpectation<PcProgram> {
  const miss = (program: PcProgram): string | undefined => {
    const dos = dosOf(program);
    if (new OutputSearch(sought).find(dos) !== undefined) return undefined;
    const end = dos.outputText(Math.max(0, dos.outputLength - SHOWN_OUTPUT));
    const actual = end === '' ? 'there is none' : `it ends ${JSON.stringify(end)}`;
    const note = findButForEndings(sought, dos) === undefined ? '' : NOTE_ON_ENDINGS;
    return `expected output ${shownSought(sought)}, but ${actual}${note}`;
  };
  return { watch: watcherOf(sought, false), miss };
}

/** Lines that end otherwise than the reel has them are found too, or it would hold whatever was written. */
function expectAbsence(text: string): OwnExpectation<PcProgram> {
  if (text === '') throw new SyntaxError(`expected ${ABSENCE_USAGE}; for none at all, write expect output = ""`);
  const sought = soughtIn(text, ABSENCE_USAGE);
  return {
    watch: watcherOf(sought, true),
    miss: (program) => {
      const dos = dosOf(program);
      const exact = new OutputSearch(sought).find(dos);
      const found = exact ?? findButForEndings(sought, dos);
      if (found === undefined) return undefined;
      return `expected no output ${shownSought(sought)}, but there is${found === sought ? '' : ` ${quote(found)}`}${exact === undefined ? ', if \\r\\n is taken for \\n' : ''}`;
    },
  };
}

const isExactly = (expected: string, dos: DosProgram): boolean =>
  dos.outputLength === expected.length && dos.outputText() === expected;

function wholeMiss(what: string, expected: string, dos: DosProgram): string | undefined {
  if (isExactly(expected, dos)) return undefined;
  // A program that prints without end has megabytes to differ by.
  const output = dos.outputText(0, 2 * expected.length + MOST_SURPLUS);
  if (output === '') return `expected output ${what}, but there is none`;
  const note = withLineFeeds(output) === expected ? NOTE_ON_ENDINGS : '';
  const size = output.length < dos.outputLength ? `, and is ${counted(dos.outputLength, 'byte')} long` : '';
  return [`expected output ${what}, but it differs${size}${note}`, ...textDifference(expected, output)].join('\n');
}

/** The file has DOS's own bytes, as an update writes them, or else Unicode, as an editor or `run --output` does. */
function expectLike(file: string): OwnExpectation<PcProgram> {
  return {
    golden: { file, actual: (program) => dosOf(program).output() },
    miss: (program, golden = new Uint8Array()) => {
      refusePointer(golden);
      const dos = dosOf(program);
      return isExactly(decodeText(golden), dos) ? undefined : wholeMiss(`like ${file}`, fromDos(textOf(golden)), dos);
    },
  };
}

function expectOutput(text: string): OwnExpectation<PcProgram> {
  const [first, rest] = splitHead(text);
  if (first === 'like') return expectLike(fileName(rest, 'expect output like FILE.golden'));
  if (!text.startsWith('=')) return expectPart(soughtIn(text, USAGE));
  const [wanted] = argumentsOf(text.replace(/^==?/, ''), 'expect output = "TEXT"', 1);
  const expected = fromDos(toDos(wanted));
  return {
    watch: (program) => () => isExactly(expected, dosOf(program)),
    miss: (program) => wholeMiss(`= ${quote(wanted)}`, expected, dosOf(program)),
  };
}

export const OUTPUT_STATEMENTS: Readonly<Record<string, OwnStatement<PcProgram>>> = {
  'expect output': { usage: USAGE, help: 'standard output has this in it, or is exactly this', parse: expectOutput },
  'expect no output': { usage: ABSENCE_USAGE, help: 'it does not have this in it', parse: expectAbsence },
};
