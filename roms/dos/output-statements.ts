// What a reel can expect of standard output.
import { textOf } from '../../engines/dos/bytes';
import { quote } from '../../hardware/rig/base/input-error';
import { textDifference } from '../../hardware/rig/base/shown-differences';
import { decodeText } from '../../hardware/rig/base/text';
import { refusePointer } from '../../hardware/rig/contract/host';
import type { OwnExpectation, OwnStatement } from '../../hardware/rig/contract/own-statement';
import { parseSought, type Sought, shownSought, spansLines } from '../../hardware/rig/reel/sought';
import { argumentsOf, fileName, splitHead } from '../../hardware/rig/reel/words';
import type { PcProgram } from './pc-program';
import { type DosProgram, underDos } from './program';
import { fromDos, toDos } from './text';

const USAGE = 'expect output "TEXT", = "TEXT", matching /PATTERN/ or like GOLDEN';
const ABSENCE_USAGE = 'expect no output "TEXT", or matching /PATTERN/';
const SHOWN_OUTPUT = 200;
const NOTE_ON_ENDINGS = '; its lines end in \\r\\n';

const dosOf = (program: PcProgram): DosProgram => underDos(program, 'standard output; "expect text" reads the screen');
const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n');
const linesOf = (output: string): string[] => output.replace(/\r?\n$/, '').split(/\r*\n\r*/);

function soughtIn(text: string, usage: string): Sought {
  const [sought, rest] = parseSought(text, usage);
  if (rest.length > 0) throw new SyntaxError(`expected ${usage}`);
  return typeof sought === 'string' ? fromDos(toDos(sought)) : sought;
}

/** The part that has it. A pattern is held against each line, unless it has a line's end in it. */
function find(sought: Sought, output: string): string | undefined {
  if (typeof sought === 'string') return output.includes(sought) ? sought : undefined;
  if (spansLines(sought)) return new RegExp(sought, `${sought.flags}m`).exec(output)?.[0];
  return output === '' ? undefined : linesOf(output).find((line) => sought.test(line));
}

function expectPart(sought: Sought): OwnExpectation<PcProgram> {
  return {
    miss: (program) => {
      const output = dosOf(program).outputText();
      if (find(sought, output) !== undefined) return undefined;
      const actual = output === '' ? 'there is none' : `it ends ${JSON.stringify(output.slice(-SHOWN_OUTPUT))}`;
      const isMatterOfEndings = spansLines(sought) && find(sought, withLineFeeds(output)) !== undefined;
      return `expected output ${shownSought(sought)}, but ${actual}${isMatterOfEndings ? NOTE_ON_ENDINGS : ''}`;
    },
  };
}

/** Lines that end otherwise than the reel has them are found too, or the line would hold whatever was written. */
function expectAbsence(text: string): OwnExpectation<PcProgram> {
  if (text === '') throw new SyntaxError(`expected ${ABSENCE_USAGE}; for none at all, write expect output = ""`);
  const sought = soughtIn(text, ABSENCE_USAGE);
  return {
    miss: (program) => {
      const output = dosOf(program).outputText();
      const found = find(sought, output) ?? (spansLines(sought) ? find(sought, withLineFeeds(output)) : undefined);
      if (found === undefined) return undefined;
      return `expected no output ${shownSought(sought)}, but there is${found === sought ? '' : ` ${quote(found)}`}`;
    },
  };
}

function wholeMiss(what: string, expected: string, output: string): string | undefined {
  if (output === expected) return undefined;
  if (output === '') return `expected output ${what}, but there is none`;
  const note = withLineFeeds(output) === expected ? NOTE_ON_ENDINGS : '';
  return [`expected output ${what}, but it differs${note}`, ...textDifference(expected, output)].join('\n');
}

/** The file has DOS's own bytes, as an update writes them, or else Unicode, as an editor or `run --output` does. */
function expectLike(file: string): OwnExpectation<PcProgram> {
  return {
    golden: { file, actual: (program) => dosOf(program).output() },
    miss: (program, golden = new Uint8Array()) => {
      refusePointer(golden);
      const output = dosOf(program).outputText();
      return decodeText(golden) === output ? undefined : wholeMiss(`like ${file}`, fromDos(textOf(golden)), output);
    },
  };
}

function expectOutput(text: string): OwnExpectation<PcProgram> {
  const [first, rest] = splitHead(text);
  if (first === 'like') return expectLike(fileName(rest, 'expect output like FILE.golden'));
  if (!text.startsWith('=')) return expectPart(soughtIn(text, USAGE));
  const [wanted] = argumentsOf(text.replace(/^==?/, ''), 'expect output = "TEXT"', 1);
  const expected = fromDos(toDos(wanted));
  return { miss: (program) => wholeMiss(`= ${quote(wanted)}`, expected, dosOf(program).outputText()) };
}

export const OUTPUT_STATEMENTS: Readonly<Record<string, OwnStatement<PcProgram>>> = {
  'expect output': { usage: USAGE, help: 'standard output has this in it, or is exactly this', parse: expectOutput },
  'expect no output': { usage: ABSENCE_USAGE, help: 'it does not have this in it', parse: expectAbsence },
};
