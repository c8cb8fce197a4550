// Adds to a DOS program's failures what it was doing, and the commands that show more. Only a failing reel comes here.

import type { Setting } from '../../hardware/rig/contract/options';
import type { Program } from '../../hardware/rig/contract/rom';
import type { Failure } from '../../hardware/rig/judge/failure';
import { lineInReel } from '../../hardware/rig/reel/origin';
import type { Reel } from '../../hardware/rig/reel/parse';
import { type PostMortem, postMortemOf } from '../../roms/dos/debug/post-mortem';
import { Replay } from '../../roms/dos/debug/replay';
import { PcProgram } from '../../roms/dos/pc-program';
import { dos } from '../../roms/dos/rom';
import { STANDARD_STREAM } from '../host/paths';
import type { ReelFile } from '../reels/reels';
import type { ReportedFailure } from '../reports/failures';
import { commandLine, type Invocation, setFlags } from '../reports/next-step';

const endsRun = ({ cause }: Pick<Failure, 'cause'>): boolean => cause === 'crash' || cause === 'unsupported';

/** Nothing if this run does not fail there, as it may not when the first was for an update. */
function postMortemAt(
  failure: ReportedFailure,
  { reel, host }: ReelFile,
  overrides: readonly Setting[],
): PostMortem | undefined {
  const replay = new Replay(reel, host, { overrides, lastTick: failure.tick });
  const isSame = replay.playback.failuresSoFar.some(
    ({ tick, line, cause }) => tick === failure.tick && line === failure.line && cause === failure.cause,
  );
  const postMortem = isSame && replay.history ? postMortemOf(replay.history) : undefined;
  replay.dispose();
  return postMortem;
}

/** The probe that a failing line asks about, if it does. */
function probeAskedBy({ kind, file, line }: ReportedFailure, { steps }: Reel): string | undefined {
  for (const step of kind === 'probe' ? steps : []) {
    if (step.line !== line || step.file !== file) continue;
    const asked = step.statement.kind === 'until' ? step.statement.goal : step.statement;
    return asked.kind === 'probe' ? asked.condition.name : undefined;
  }
  return undefined;
}

/** The first failure is explained, and so are the first time-out and the end of the run. A time-out costs its wait again. */
export function explained(
  failures: readonly ReportedFailure[],
  file: ReelFile,
  overrides: readonly Setting[],
  invocation: Invocation,
  replaysTimeouts = true,
): readonly ReportedFailure[] {
  if (file.reel.rom !== dos) return failures;
  const own = failures.filter(({ kind, cause }) => kind !== 'pin' && kind !== 'trace' && cause !== 'input');
  const timeout = own.find(({ cause }) => cause === 'timeout');
  const command = (name: string, ...words: string[]): string =>
    commandLine(name, file.path, [...words, ...setFlags(invocation.set ?? [])], invocation);
  return failures.map((failure) => {
    if (failure !== own[0] && failure !== timeout && !endsRun(failure)) return failure;
    const postMortem =
      (failure === timeout && replaysTimeouts) || endsRun(failure) ? postMortemAt(failure, file, overrides) : undefined;
    const to = (tick: number): string[] => (tick === own[0].tick ? [] : ['--to', String(tick)]);
    const asked = probeAskedBy(failure, file.reel);
    const written = [
      ...(asked && /^(byte|d?word)\[/.test(asked) ? [{ address: asked, tick: failure.tick }] : []),
      ...(postMortem?.clues.flatMap((clue) => clue.written ?? []) ?? []),
    ];
    const commands = [
      asked === 'clocks'
        ? command('profile', '--to-line', String(lineInReel(failure)))
        : command('debug', ...to(failure.tick)),
      ...written.map(({ address, tick }) => command('debug', '--writes', address, ...to(tick))),
    ];
    return { ...failure, postMortem, debug: file.path === STANDARD_STREAM ? undefined : [...new Set(commands)] };
  });
}

/** What is wrong with the listings and maps that were read for them. */
export function symbolWarnings(failures: readonly ReportedFailure[]): string[] {
  return failures.flatMap(({ postMortem }) => postMortem?.warnings ?? []);
}

/** The same for those that a run has read, for a symbol in an address. */
export function warningsOfSymbolsUsed(program: Program): string[] {
  return program instanceof PcProgram
    ? program.loads.flatMap(({ symbolsIfRead }) => symbolsIfRead?.warnings ?? [])
    : [];
}
