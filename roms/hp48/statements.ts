// The statements that only the calculator has. Each does what a person would, with files and keys.
import { binaryFileOf } from '../../engines/rpl/binary-file';
import { variableNamed } from '../../engines/rpl/names';
import { CELL, PROLOGUE, peekInto, typeNameOf } from '../../engines/rpl/objects';
import { saturnCalculator } from '../../hardware/hp48sx/calculator';
import { quote } from '../../hardware/rig/base/input-error';
import { counted } from '../../hardware/rig/base/text';
import type { OwnAction, OwnStatement, Stage } from '../../hardware/rig/contract/own-statement';
import { beatsIn, changeKeys, type Gesture, parsePresses } from '../../hardware/rig/reel/gestures';
import { fileName, wholeValue } from '../../hardware/rig/reel/words';
import type { Hp48Program } from './program';
import { complaintAbout, type ObjectFile, parseObjectFile } from './rpl/object-file';
import { HOLD_TICKS, PATIENCE_TICKS } from './rpl/settling';
import { librariesAtHome } from './rpl/variables';

type Steps = Generator<number, void>;

const LOAD_USAGE = 'load FILE [as NAME]';
const LIBRARY_NUMBER_NIBBLES = 3;
const STO_HINTS: Readonly<Record<string, string>> = {
  'Object In Use': '; a library of that number is installed already',
};

/** Fails the line, and lets the reel go on. */
class Miss extends Error {}

/** Carries out one statement, about one file. */
class Operator {
  readonly program: Hp48Program;
  readonly bytes: Uint8Array;
  readonly content: ObjectFile;

  /** A file that is damaged is bad input. One that the calculator turns down only fails its line. */
  constructor(
    private readonly stage: Stage<Hp48Program>,
    readonly file: string,
  ) {
    this.program = stage.program;
    this.bytes = stage.read(file);
    try {
      this.content = parseObjectFile(this.bytes);
    } catch (error) {
      throw new SyntaxError(complaintAbout(file, error));
    }
  }

  *waitUntilIdle(): Steps {
    for (let waited = 0; !this.program.isWaiting; waited++) {
      if (waited === PATIENCE_TICKS)
        throw new Miss(
          `after waiting ${counted(waited, 'tick')}, the calculator is still too busy to take ${this.file}`,
        );
      yield 1;
    }
  }

  *drop(name: string, bytes: Uint8Array): Steps {
    yield* this.waitUntilIdle();
    this.stage.give({ kind: 'drop', name, bytes });
    yield* this.waitUntilIdle();
    const { outcome, message } = this.program.state.lastLoad;
    if (outcome === 'refused') throw new SyntaxError(message);
    if (outcome === 'failed') throw new Miss(message);
  }

  *enter(text: string): Steps {
    yield* this.drop(text, new TextEncoder().encode(text));
  }

  *press(...keys: string[]): Steps {
    for (const key of keys) {
      yield* tap(this.stage, [{ beats: [changeKeys([key], true), changeKeys([key], false)], times: 1 }]);
      yield* this.waitUntilIdle();
    }
  }

  /** Stores the file's object in a variable, or else in port 0. */
  *store(name?: string): Steps {
    const { program, file } = this;
    yield* this.waitUntilIdle();
    const depth = program.stack.length;
    if (program.memory.hasCommandLine)
      throw new Miss(`${file}: it cannot be stored while the command line is open; press enter or on first`);
    yield* this.drop(file, this.bytes);
    const notAName = new Miss(`${file}: the calculator does not take ${name} as a name`);
    try {
      yield* this.enter(name ? `'${name}'` : '0');
    } catch (error) {
      throw name && error instanceof Miss ? notAName : error;
    }
    if (name && program.objects.summary(1)?.type !== 'global name') throw notAName;
    yield* this.press('sto');
    const [first = '', second = ''] = program.text()?.map((line) => line.trim()) ?? [];
    if (/^(STO )?Error:$/.test(first))
      throw new Miss(`${file}: the calculator would not store it: ${second}${STO_HINTS[second] ?? ''}`);
    if (first.endsWith('Error:') || program.stack.length !== depth || (name && !program.objects.summary(name)))
      throw new Miss(
        `${file}: STO did not store it; the calculator must be at its stack, with no shift, alpha or user keys on`,
      );
  }
}

/** A key is up for as long as it was down, so that a program which polls sees two taps as two. */
function* tap({ give }: Stage<Hp48Program>, gestures: readonly Gesture[]): Generator<number, undefined> {
  for (const { beats, times } of gestures) {
    for (let beat = 0; beat < beats.length * times; beat++) {
      for (const input of beats[beat % beats.length]) give(input);
      yield HOLD_TICKS;
    }
  }
  return undefined;
}

function libraryNumberIn({ file, content }: Operator): number {
  const peek = peekInto('object' in content ? content.object : new Uint8Array());
  const type = typeNameOf(peek(0, CELL));
  if (!('object' in content) || peek(0, CELL) !== PROLOGUE.library)
    throw new SyntaxError(
      `${file}: install takes a library, and this is ${type ? `of the type ${type}` : 'text'}; "load" takes any object`,
    );
  // An empty title has no second count after it.
  const title = peek(2 * CELL, 2);
  return peek(2 * CELL + 2 + (title && 2 * title + 2), LIBRARY_NUMBER_NIBBLES);
}

/** The firmware takes up a new library when it is next turned on. That is a warm start, so the stack is put back after it. */
function* install(operator: Operator): Steps {
  const { program } = operator;
  const number = libraryNumberIn(operator);
  yield* operator.store();
  const stack = program.stack.flatMap((_, at) => program.objects.nibbles(at + 1) ?? []);
  yield* operator.press('rightshift', 'on', 'on');
  if (!librariesAtHome(program.memory).includes(number)) {
    yield* operator.enter(`« ${number} ATTACH »`);
    yield* operator.press('eval');
  }
  if (!librariesAtHome(program.memory).includes(number))
    throw new Miss(`${operator.file}: the calculator has stored library ${number}, but would not attach it`);
  for (const [at, object] of [...stack.entries()].reverse())
    yield* operator.drop(`level ${at + 1}`, binaryFileOf(object, program.image.revision));
}

function actionOn(file: string, steps: (operator: Operator) => Steps, suffix?: string): OwnAction<Hp48Program> {
  function* act(stage: Stage<Hp48Program>): Generator<number, string | undefined> {
    try {
      yield* steps(new Operator(stage, file));
      return undefined;
    } catch (error) {
      if (error instanceof Miss) return error.message;
      throw error;
    }
  }
  return { files: [file], suffix, act };
}

function parseLoad(text: string): OwnAction<Hp48Program> {
  const [suffix, written] = (wholeValue(text) === text && /\sas(?:\s+(\S+))?$/i.exec(text)) || [];
  if (!suffix) return actionOn(fileName(text, LOAD_USAGE), (operator) => operator.drop(operator.file, operator.bytes));
  const name = written && variableNamed(wholeValue(written));
  if (!name || name.includes('/'))
    throw new SyntaxError(`expected the name of a variable after "as"${written ? `, found ${quote(written)}` : ''}`);
  const file = fileName(text.slice(0, -suffix.length).trim(), LOAD_USAGE);
  return actionOn(file, (operator) => operator.store(name), suffix);
}

export const STATEMENTS: Readonly<Record<string, OwnStatement<Hp48Program>>> = {
  load: {
    usage: LOAD_USAGE,
    help: 'wait until the calculator is idle, and put the object in a binary, text or →ASC file on its stack, or in a variable',
    parse: parseLoad,
  },
  install: {
    usage: 'install FILE',
    help: 'put a library in port 0, and attach it',
    parse: (text) => actionOn(fileName(text, 'install FILE'), install),
  },
  tap: {
    usage: 'tap KEY...',
    help: 'as press, but without waiting for the calculator to sleep, for a program that polls',
    parse: (text) => {
      const gestures = parsePresses(text, saturnCalculator);
      return { ticks: HOLD_TICKS * beatsIn(gestures), act: (stage) => tap(stage, gestures) };
    },
  },
};
