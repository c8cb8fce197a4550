// The reel that `keyreel init` writes. It is played as it grows, and expects what it has seen, so it passes.

import { dirname, extname, relative } from 'node:path';
import { InputError, refuse } from '../../hardware/rig/base/input-error';
import type { Host } from '../../hardware/rig/contract/host';
import { ticksPerSecond } from '../../hardware/rig/contract/machine';
import { namesProgram } from '../../hardware/rig/contract/options';
import { probeNamed, shownValue } from '../../hardware/rig/contract/probes';
import type { Rom } from '../../hardware/rig/contract/rom';
import type { Failure } from '../../hardware/rig/judge/failure';
import { Playback } from '../../hardware/rig/judge/playback';
import { VERSION_LINE } from '../../hardware/rig/reel/migrations';
import { parseReel } from '../../hardware/rig/reel/parse';
import { asValue, asWord, quoted } from '../../hardware/rig/reel/words';
import { waitUntilLine } from '../../hardware/rig/reel/write';
import type { Session } from '../../hardware/rig/run/session';
import { FIRMWARE_VARIABLE } from '../../roms/hp48/options';
import { hp48 } from '../../roms/hp48/rom';
import type { Context } from '../host/context';
import { statsOf } from '../host/files';
import { realPath } from '../host/paths';
import { hostBeside } from '../reels/disk-host';
import { Reach } from '../reels/reach';

export interface FirstReel {
  /** Nothing if the user's program crashes before it shows anything to expect. */
  readonly text?: string;
  readonly crash?: string;
  /** The folders that it needs `--allow` for. */
  readonly allow: readonly string[];
}

const COMMENT_COLUMN = 40;
/** How long a user's program is given to want a key or to end. */
const SECONDS_WATCHED = 20;
const MOST_PROBES = 3;
const LONGEST_OUTPUT = 200;
/** Words with single blanks between them, and no digit, which could be of a clock. */
const PHRASE = /[A-Za-z][A-Za-z'!?.,:-]*(?: [A-Za-z'!?.,:-]+){0,5}/g;

const commented = (line: string, comment: string): string => `${line.padEnd(COMMENT_COLUMN - 1)} # ${comment}`;

class Draft {
  readonly lines: string[] = [];
  /** Of the last lines that were not taken. */
  failure?: Failure;

  constructor(
    private readonly path: string,
    private readonly rom: Rom,
    private readonly host: Host,
  ) {}

  /** Plays it with these lines added. Nothing if it then fails. Bad input is thrown, without a place in the unwritten reel. */
  look<T>(lines: readonly string[], read: (session: Session) => T): T | undefined {
    const text = [...this.lines, ...lines].join('\n');
    try {
      const playback = new Playback(parseReel(text, this.path, [this.rom]), this.host);
      playback.runTo();
      [this.failure] = playback.failures();
      const seen = this.failure ? undefined : read(playback.session);
      playback.session.dispose();
      return seen;
    } catch (error) {
      if (!(error instanceof InputError && error.message.startsWith(`${this.path}:`))) throw error;
      return refuse(`init${error.message.slice(this.path.length).replace(/^:\d+/, '')}`);
    }
  }

  /** Adds the lines if they hold, and says whether they do. */
  add(...lines: string[]): boolean {
    const holds = this.look(lines, () => true) ?? false;
    if (holds) this.lines.push(...lines);
    return holds;
  }
}

/** The option that takes the file: the program's, or else the first for files with its ending. */
function optionFor({ name, options }: Rom, file: string): string {
  const all = Object.entries(options).filter(([, { type, variable }]) => type === 'file' && !variable);
  const [option] =
    all.find(([, each]) => namesProgram(each)) ??
    all.find(([, { extensions }]) => extensions?.includes(extname(file).toLowerCase())) ??
    refuse(`init: ${name} takes no such file as ${file}; "keyreel roms ${name}" lists its options`);
  return option;
}

function headerOf(rom: Rom, file: string | undefined): string[] {
  const own = Object.keys(rom.options).find((name) => namesProgram(rom.options[name]));
  const settings = Object.entries(rom.liveSettings ?? {}).flatMap(([name, text]) => [
    `# ${name}: ${rom.options[name].help}`,
    `set ${name} ${asValue(text)}`,
  ]);
  if (file !== undefined) settings.unshift(`set ${optionFor(rom, file)} ${asValue(file)}`);
  else if (own) settings.unshift(commented(`# set ${own} YOURS.EXE`, 'without this line, a demonstration runs'));
  return [
    `# ${rom.summary}`,
    '# Each line gives input, lets time pass or expects something. "keyreel help reel" lists them.',
    VERSION_LINE,
    `rom ${rom.name}`,
    ...settings,
    '',
  ];
}

/** The line that waits for where a user's program wants a key or has ended, if it comes to that. */
function waitForRest(session: Session): string {
  const { rom, program } = session;
  const rate = ticksPerSecond(rom.machine);
  const start = session.tick;
  for (; session.tick < start + SECONDS_WATCHED * rate && !session.stop; session.step(1)) {
    const condition = rom.ending?.restingOn(program);
    if (condition === undefined) continue;
    const wait = waitUntilLine(condition, (session.tick - start) / rate);
    return commented(wait, "the machine's time, of which it takes what it needs");
  }
  return session.stop ? `wait ${session.tick - start}` : commented('wait 2s', 'it neither ends nor waits for a key');
}

/** Says whether the program got there. */
function addRest(draft: Draft, ...before: string[]): boolean {
  const wait = draft.look(before, waitForRest);
  return wait !== undefined && draft.add(...before, wait);
}

function addText(draft: Draft): void {
  const phrases = draft.look([], (session) => session.text().flatMap((line) => line.match(PHRASE) ?? [])) ?? [];
  const [longest] = phrases.filter(({ length }) => length > 2).sort((a, b) => b.length - a.length);
  if (longest) draft.add(commented(`expect text ${quoted(longest)}`, 'anywhere on the screen'));
}

function addOutput(draft: Draft): void {
  const output = draft.look([], ({ program }) => (program.finished?.() ? program.outputText?.() : undefined));
  if (output && output.length <= LONGEST_OUTPUT)
    draft.add(commented(`expect output = ${quoted(output)}`, 'all that it has printed, exactly'));
}

function addProbes(draft: Draft, rom: Rom, names: readonly string[]): void {
  for (const name of names) {
    const probe = probeNamed(name, rom);
    const value = draft.look([], ({ program }) => shownValue(probe.read(program), probe.hexDigits));
    draft.add(commented(`expect ${name} = ${value}`, probe.help.replace(/;.*/, '')));
  }
}

function addEval(draft: Draft): void {
  const run = commented('press eval', 'run it');
  const wait = draft.look([run], waitForRest);
  if (wait !== undefined && draft.look([run, wait, 'expect no text "Error:"'], () => true)) draft.add(run, wait);
  else
    draft.lines.push(commented('# press eval', 'runs it; that gives an error, so type its arguments before the load'));
}

export const lacksFirmware = (rom: Rom): boolean => rom === hp48 && !process.env[FIRMWARE_VARIABLE];

// Each of these three writes a body, and says whether there can be one.

function playGame(draft: Draft, rom: Rom): boolean {
  const keys = rom.controls.find(({ keys, asks }) => !asks && !keys[0].endsWith('button'))?.keys.slice(0, 2) ?? [];
  if (keys.length > 0) draft.add(commented(`press ${keys.join(' ')}`, 'each key goes down for a tick, and then up'));
  if (!draft.add(commented('wait 1s', "this is the machine's time, and passes at once"))) return false;
  addText(draft);
  addProbes(draft, rom, Object.keys(rom.probes).slice(0, MOST_PROBES));
  if (rom.invariants) draft.add(commented('expect invariants', 'the game has kept its own rules at every tick'));
  return true;
}

function runOnCalculator(draft: Draft, file: string | undefined): boolean {
  const start =
    file === undefined
      ? commented('type "6 7 *\\n"', 'or "load FILE", for a program of your own')
      : commented(`load ${asWord(file)}`, 'onto the stack');
  if (lacksFirmware(hp48)) {
    // Nothing can be played, but every calculator does this much.
    const result = file === undefined ? 'stack.1 = 42' : 'depth = 1';
    draft.lines.push(start, waitUntilLine('waiting = 1'), commented(`expect ${result}`, 'as the calculator shows it'));
    return true;
  }
  if (!addRest(draft, start)) return false;
  if (file !== undefined) addEval(draft);
  addProbes(draft, hp48, ['depth', 'stack.1']);
  return true;
}

function runProgram(draft: Draft, rom: Rom): boolean {
  if (!addRest(draft)) return false;
  addText(draft);
  addOutput(draft);
  // A program that only draws can still be expected to run.
  if (!draft.lines.some((line) => /^(expect|wait until) /.test(line)))
    addProbes(draft, rom, Object.keys(rom.probes).slice(0, 1));
  return true;
}

function adviceFor({ name, statements = {}, machine }: Rom): string[] {
  const ideas = [
    [`expect frame ${name}.png`, '"keyreel test --update" writes it; look at it'],
    machine.hasColouredText && ['expect text "Open" in black on cyan', 'such as a highlight'],
    statements['expect output'] && ['expect output = "5\\r\\n"', 'all that it has printed, exactly'],
  ];
  const mask = commented('# mask 0 0 10 1', 'frames ignore this part from here on, such as a clock');
  const lines = ideas.flatMap((idea) => (idea ? commented(`# ${idea[0]}`, idea[1]) : []));
  return ['', '# Go on from here with "press" or "type", and with lines such as these:', mask, ...lines, ''];
}

export function firstReel(
  context: Context,
  path: string,
  rom: Rom,
  program: string | undefined,
  allowed: readonly string[] = [],
): FirstReel {
  const isThere = program !== undefined && statsOf(program) !== undefined;
  if (program !== undefined && !isThere && rom === hp48) refuse(`init: cannot read ${program}: there is no such file`);
  const file = isThere ? relative('.', program).replaceAll('\\', '/') : program;
  const isInReach = !isThere || new Reach(path, allowed).covers(realPath(program));
  const allow = isInReach ? allowed : [...allowed, relative('.', dirname(realPath(program)))];
  const draft = new Draft(path, rom, hostBeside(context, path, { reach: new Reach(path, allow) }));
  draft.lines.push(...headerOf(rom, rom === hp48 ? undefined : file));
  const hasBody = rom === hp48 ? runOnCalculator(draft, file) : (rom.ending ? runProgram : playGame)(draft, rom);
  return hasBody
    ? { text: [...draft.lines, ...adviceFor(rom)].join('\n'), allow }
    : { crash: draft.failure?.message, allow };
}
