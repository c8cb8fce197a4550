// What a reel can expect of the files on C:.
import { bytesOf, textOf } from '../../engines/dos/bytes';
import { isFolder } from '../../engines/dos/drive';
import { attempt } from '../../engines/dos/errors';
import { noteOnLength } from '../../engines/dos/names';
import { resolve } from '../../engines/dos/paths';
import { quote } from '../../hardware/rig/base/input-error';
import { differingBytes, isBinary, textDifference } from '../../hardware/rig/base/shown-differences';
import type { OwnExpectation, OwnStatement } from '../../hardware/rig/contract/own-statement';
import { argumentsOf, fileName, wholeValue } from '../../hardware/rig/reel/words';
import type { PcProgram } from './pc-program';
import { type DosProgram, underDos } from './program';
import { fromDos, toDos } from './text';

const FILE_USAGE = 'expect file NAME = "TEXT", or expect file NAME like GOLDEN';
const ABSENCE_USAGE = 'expect no file NAME';

const dosOf = (program: PcProgram): DosProgram =>
  underDos(program, 'drive C:; a check, which "keyreel stamp" writes, covers the disk');

function dosPathOf(name: string): string {
  const path = toDos(name);
  if (attempt(() => resolve(path, ''))) throw new SyntaxError(`${quote(name)} cannot be the name of a file on C:`);
  return path;
}

function fileMiss(name: string, what: string, expected: string, actual?: Uint8Array): string | undefined {
  if (!actual) return `expected file ${name} ${what}, but there is no such file on C:${noteOnLength(name)}`;
  if (textOf(actual) === expected) return undefined;
  const lines = [bytesOf(expected), actual].some(isBinary)
    ? differingBytes(bytesOf(expected), actual)
    : textDifference(fromDos(expected), fromDos(textOf(actual)));
  return [`expected file ${name} ${what}, but it differs`, ...lines].join('\n');
}

function expectFile(text: string): OwnExpectation<PcProgram> {
  const [, word, equals, rest] = /^("[^"]*"|[^\s=]+)(?:\s*(==?)\s*|\s+like\s+)(\S.*)$/i.exec(text) ?? [];
  if (!word) throw new SyntaxError(`expected ${FILE_USAGE}`);
  const name = wholeValue(word);
  const path = dosPathOf(name);
  const actual = (program: PcProgram): Uint8Array | undefined => dosOf(program).file(path);
  if (equals) {
    const [wanted] = argumentsOf(rest, FILE_USAGE, 1);
    const expected = toDos(wanted);
    return { miss: (program) => fileMiss(name, `= ${quote(wanted)}`, expected, actual(program)) };
  }
  const file = fileName(rest, 'expect file NAME like FILE.golden');
  return {
    golden: { file, actual },
    miss: (program, golden = new Uint8Array()) => fileMiss(name, `like ${file}`, textOf(golden), actual(program)),
  };
}

function expectNoFile(text: string): OwnExpectation<PcProgram> {
  const [name] = argumentsOf(text, ABSENCE_USAGE, 1);
  const path = dosPathOf(name);
  return {
    miss: (program) => {
      const entry = dosOf(program).entry(path);
      if (!entry) return undefined;
      return `expected no file ${name}, but there is ${isFolder(entry) ? 'a folder of that name' : 'one'} on C:`;
    },
  };
}

export const FILE_STATEMENTS: Readonly<Record<string, OwnStatement<PcProgram>>> = {
  'expect file': { usage: FILE_USAGE, help: 'a file on C: has exactly this content', parse: expectFile },
  'expect no file': { usage: ABSENCE_USAGE, help: 'there is nothing of this name on C:', parse: expectNoFile },
};
