import type { Command } from 'commander';
import { parseRecording, type Recording, writeRecording } from '../../../engines/snipes/recording';
import { inFile, refuse } from '../../../hardware/rig/base/input-error';
import { Playback } from '../../../hardware/rig/judge/playback';
import type { SnipesProgram } from '../../../roms/snipes/program';
import { recordingOfReel, reelOfRecording } from '../../../roms/snipes/recordings';
import { snipes } from '../../../roms/snipes/rom';
import type { Context } from '../../host/context';
import { displayName, STANDARD_STREAM } from '../../host/paths';
import { REEL, writeFile } from '../../host/safe-write';
import { loadReel, type ReelFlags } from '../../reels/reels';
import { addCommand, allowFlag, maxTicksFlag } from '../flags/common';
import { traceLines } from './trace';

const LINES_A_WRITE = 512;

function withRecording<T>(context: Context, path: string, use: (recording: Recording) => T): T {
  const bytes = context.inputs.read(path);
  return inFile(displayName(path), () => use(parseRecording(bytes)));
}

function trace(context: Context, path: string): void {
  const lines: string[] = [];
  for (const line of withRecording(context, path, traceLines)) {
    if (lines.length === LINES_A_WRITE) context.output.print(lines.splice(0).join('\n'));
    lines.push(line);
  }
  context.output.print(lines.join('\n'));
}

function importGame(context: Context, path: string, { out }: { out?: string }): void {
  writeFile(context, out ?? STANDARD_STREAM, withRecording(context, path, reelOfRecording), REEL);
}

function exportGame(context: Context, path: string, { out, ...flags }: { out?: string } & ReelFlags): void {
  if (out === undefined && context.output.stdout.isTerminal)
    refuse('a .SnipesGame file is not text; name one with --out');
  const { reel, host } = loadReel(context, path, [snipes], flags);
  const playback = new Playback(reel, host);
  const bytes = writeRecording(inFile(reel.name, () => recordingOfReel(playback)));
  if ((playback.session.program as SnipesProgram).state.games > 1) {
    context.output.warn(`${reel.name}: warning: a .SnipesGame file holds one game, so only the first is exported`);
  }
  writeFile(context, out ?? STANDARD_STREAM, bytes);
}

export function addSnipes(context: Context, program: Command): void {
  const game = addCommand(program, 'snipes', '.SnipesGame recordings of the 1982 game', 'snipes trace won.SnipesGame');
  addCommand(game, 'trace <file>', "print a recording's state after every frame", 'snipes trace won.SnipesGame').action(
    (path) => trace(context, path),
  );
  addCommand(game, 'import <file>', 'turn a recording into a reel', 'snipes import won.SnipesGame --out won.reel')
    .option('--out <file>', 'write the reel here, not to standard output')
    .action((path, flags) => importGame(context, path, flags));
  addCommand(game, 'export <reel>', 'turn a reel into a recording', 'snipes export won.reel --out won.SnipesGame')
    .option('--out <file>', 'write the recording here, not to standard output')
    .addOption(allowFlag())
    .addOption(maxTicksFlag())
    .action((path, flags) => exportGame(context, path, flags));
}
