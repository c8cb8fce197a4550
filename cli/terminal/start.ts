// Sets a game up with its saves and its peer, or a reel to watch, and runs the player on it.

import { resolve } from 'node:path';
import { liveDefaults } from '../../hardware/rig/live/defaults';
import { boot, Store } from '../../hardware/rig/live/store';
import { namesFile, type Setting, warningsOf } from '../../hardware/rig/options';
import { fileReader, NO_DATA, Playback } from '../../hardware/rig/playback';
import type { Rom } from '../../hardware/rig/rom';
import { trimmedText } from '../../hardware/rig/witness';
import { refuse } from '../flags/common';
import { prepareWriteBack } from '../games/dos/write-back';
import { checkClaim, REEL } from '../host/custody';
import { dataFolder } from '../host/data-folder';
import { hostBeside } from '../host/disk-host';
import type { Link } from '../host/link';
import { isTerminal, print, warn } from '../host/output';
import { protect } from '../host/readings';
import type { ReelFile, ReelFlags } from '../host/reels';
import { noteError, noteOutcome } from '../host/status';
import { failureLine } from '../workbench/failures';
import { type GameSetup, LiveGame } from './live-game';
import { Player } from './player';

export interface PlayFlags extends ReelFlags {
  readonly record?: string;
  readonly fresh?: boolean;
  readonly write?: boolean;
  readonly keepPauses?: boolean;
  readonly speed: number;
}

interface GameRequest {
  readonly rom: Rom;
  readonly settings: readonly Setting[];
  readonly plainKeyboard: boolean;
  openLink(): Promise<Link | undefined>;
}

export type PlayRequest = { readonly flags: PlayFlags } & (GameRequest | { readonly file: ReelFile });

async function runPlayer(
  setup: GameSetup,
  flags: PlayFlags,
  plainKeyboard: boolean,
  notes: readonly string[],
): Promise<void> {
  const warnings = [...notes, ...warningsOf(setup.session.configuration)];
  for (const warning of warnings) warn(warning);
  const writeBack = prepareWriteBack(setup.session.program, flags.write === true);
  const game = new LiveGame({ ...setup, record: flags.record, keepPauses: flags.keepPauses });
  const notice = warnings.length > 0 ? `Warning: ${warnings[0].split('; ').at(-1)}` : undefined;
  const { session, store, playback } = setup;
  const knownWarnings = store?.warnings.length;
  await new Player(game, { speed: flags.speed, plainKeyboard, notice }).run().then(noteOutcome, noteError);
  // What a user's program left on the screen would go with the player's.
  if (session.program.output && (session.stop || session.program.finished?.()))
    print(trimmedText(session.text()).join('\n'));
  for (const complaint of session.program.complaints?.() ?? []) warn(complaint);
  if (session.stop && !playback?.failures().some(({ kind }) => kind === 'crash' || kind === 'refusal')) {
    warn(`keyreel: tick ${session.tick}: ${session.stop.message}`);
    noteOutcome(session.stop.cause === 'crash' ? 'failed' : 'badInput');
  }
  for (const warning of store?.warnings.slice(knownWarnings) ?? []) warn(warning);
  writeBack();
  if (flags.record) print(`recorded ${flags.record}`);
}

async function watch({ reel, host, path, readings }: ReelFile, flags: PlayFlags): Promise<void> {
  const playback = new Playback(reel, host);
  needTerminal();
  protect([readings]);
  await runPlayer({ session: playback.session, playback, source: path }, flags, false, reel.warnings);
  for (const failure of playback.failures().filter(({ kind }) => kind !== 'refusal')) {
    print(failureLine(reel.name, failure));
    noteOutcome('failed');
  }
}

async function play({ rom, settings: chosen, plainKeyboard, openLink }: GameRequest, flags: PlayFlags): Promise<void> {
  needTerminal();
  const link = await openLink();
  // Saves go by a file's name, which must not depend on the working folder.
  const absolute = (setting: Setting): Setting =>
    namesFile(rom.options[setting.name], setting.text) ? { ...setting, text: resolve(setting.text) } : setting;
  const linked = Object.entries(link?.settings ?? {}).map(([name, text]) => ({ name, text, source: rom.name }));
  const own = [...chosen.map(absolute), ...linked];
  const settings = [...liveDefaults(rom, Math.random(), own), ...own];
  const read = fileReader(NO_DATA, hostBeside('.'));
  const store = flags.fresh ? undefined : new Store(dataFolder(), rom, settings, read);
  await runPlayer(
    { session: store?.session ?? boot(rom, settings, read), store, link },
    flags,
    plainKeyboard,
    store?.warnings ?? [],
  );
}

function needTerminal(): void {
  if (!isTerminal(0) || !isTerminal(1)) refuse('play needs a terminal; "keyreel run" replays a reel without one');
}

export function startPlaying(request: PlayRequest): Promise<void> {
  const { flags } = request;
  if (flags.record) checkClaim(flags.record, REEL);
  return 'file' in request ? watch(request.file, flags) : play(request, flags);
}
