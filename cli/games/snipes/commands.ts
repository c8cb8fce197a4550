import type { Command } from 'commander';
import { parseRecording, type Recording, writeRecording } from '../../../engines/snipes/recording';
import { inFile } from '../../../hardware/rig/input-error';
import { Playback } from '../../../hardware/rig/playback';
import type { SnipesProgram } from '../../../roms/snipes/program';
import { recordingOfReel, reelOfRecording } from '../../../roms/snipes/recordings';
import { snipes } from '../../../roms/snipes/rom';
import { addCommand, allowFlag, maxTicksFlag, refuse } from '../../flags/common';
import { REEL, writeFile } from '../../host/custody';
import { readBytes } from '../../host/files';
import { isTerminal, print, warn } from '../../host/output';
import { displayName, STANDARD_STREAM } from '../../host/paths';
import { loadReel, type ReelFlags } from '../../host/reels';
import { traceLines } from './trace';

const LINES_A_WRITE = 512;

function withRecording<T>(path: string, use: (recording: Recording) => T): T {
  const bytes = readBytes(path);
  return inFile(displayName(path), () => use(parseRecording(bytes)));
}

function trace(path: string): void {
  const lines: string[] = [];
  for (const line of withRecording(path, traceLines)) {
    if (lines.length === LINES_A_WRITE) print(lines.splice(0).join('\n'));
    lines.push(line);
  }
  print(lines.join('\n'));
}

function importGame(path: string, { out }: { out?: string }): void {
  writeFile(out ?? STANDARD_STREAM, withRecording(path, reelOfRecording), REEL);
}

function exportGame(path: string, { out, ...flags }: { out?: string } & ReelFlags): void {
  if (out === undefined && isTerminal(process.stdout.fd)) refuse('a .SnipesGame file is not text; name one with --out');
  const { reel, host } = loadReel(path, [snipes], flags);
  const playback = new Playback(reel, host);
  const bytes = writeRecording(inFile(reel.name, () => recordingOfReel(playback)));
  if ((playback.session.program as SnipesProgram).state.games > 1) {
    warn(`${reel.name}: warning: a .SnipesGame file holds one game, so only the first is exported`);
  }
  writeFile(out ?? STANDARD_STREAM, bytes);
}

export function addSnipes(program: Command): void {
  const game = addCommand(program, 'snipes', '.SnipesGame recordings of the 1982 game', 'snipes trace won.SnipesGame');
  addCommand(game, 'trace <file>', "print a recording's state after every frame", 'snipes trace won.SnipesGame').action(
    trace,
  );
  addCommand(game, 'import <file>', 'turn a recording into a reel', 'snipes import won.SnipesGame --out won.reel')
    .option('--out <file>', 'write the reel here, not to standard output')
    .action(importGame);
  addCommand(game, 'export <reel>', 'turn a reel into a recording', 'snipes export won.reel --out won.SnipesGame')
    .option('--out <file>', 'write the recording here, not to standard output')
    .addOption(allowFlag())
    .addOption(maxTicksFlag())
    .action(exportGame);
}
