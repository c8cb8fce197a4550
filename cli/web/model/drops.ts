// Carries out what a drop has been classified as. Each use either succeeds or throws with the open document unchanged.

import type { FirmwareImage } from '../../../hardware/hp48sx/image';
import { InputError, inFile } from '../../../hardware/rig/base/input-error';
import { counted, decodeText } from '../../../hardware/rig/base/text';
import type { Host } from '../../../hardware/rig/contract/host';
import { namesProgram } from '../../../hardware/rig/contract/options';
import { hp48 } from '../../../roms/hp48/rom';
import { IMPORTERS } from '../../../roms/list';
import { newDocument, withFiles } from '../documents/document';
import { textWithoutFirmware } from '../documents/firmware';
import { baseOf, endingOf, type Files, filesUnder, folderOf, inFolder } from '../documents/paths';
import { readReel } from '../documents/read-reel';
import { type Claim, classify, classifyForDrive, type Drop, isReel, type Situation } from './classify';
import { hasFloppy, rootOfDrive, withFilesOnDrive } from './drive';
import { loadObjects } from './objects';
import { isRun, type Run } from './run';
import { NOTHING_WANTED, placed, wantedBy } from './wanted';
import type { Workspace } from './workspace';

const MOST_REMARKS = 3;

function situationOf({ open, surroundings }: Workspace): Situation {
  const { document, run, problem } = open;
  const reel = (run ?? problem)?.reel;
  // Another file for one of a game's options is another game.
  const outline = reel && (document.isGame && run ? { ...reel, settings: [] } : reel);
  return {
    roms: surroundings.roms,
    running: run?.reel.rom,
    isBooted: run && hasFloppy(run.timeline.session.program),
    wanted: outline ? wantedBy(outline, document.home) : NOTHING_WANTED,
    files: document.files,
    hasFirmware: surroundings.firmware.images.length > 0,
  };
}

const namesOf = (files: Files): string =>
  files.size === 1 ? baseOf([...files.keys()][0]) : counted(files.size, 'file');

/** Finds the files that a reel includes in what came with it, and adds each to `found` at its place. */
function includesAmong(dropped: Files, home: string, found: Map<string, Uint8Array>): Host {
  const read: Host['read'] = (name) => {
    const place = inFolder(home, name);
    const fitting = placed(dropped, { files: [place], folders: [] }, new Map());
    const bytes = typeof fitting === 'string' ? undefined : fitting.get(place);
    if (!bytes) throw new SyntaxError(`cannot include ${name}; drop it together with the reel, or their folder`);
    found.set(place, bytes);
    return { path: name, bytes };
  };
  return { read };
}

export function openReel(workspace: Workspace, path: string, files: Files): void {
  const name = baseOf(path);
  const home = folderOf(path);
  const read = IMPORTERS[endingOf(path)] ?? decodeText;
  const whole = inFile(name, () => read(files.get(path) ?? new Uint8Array()));
  const { text, images } = textWithoutFirmware(whole, name);
  const others = new Map([...files].filter(([other]) => other !== path && !isReel(other)));
  const reel = readReel(text, name, workspace.surroundings.roms, includesAmong(files, home, others));
  const wanted = wantedBy(reel, home);
  const missing = { ...wanted, files: wanted.files.filter((place) => !others.has(place)) };
  const found = placed(new Map([...others].filter(([other]) => !wanted.files.includes(other))), missing, others);
  if (typeof found === 'string') workspace.remark(found);
  const settings = reel.settings.map((setting) => [setting.name.toLowerCase(), setting.text]);
  const chosen = Object.fromEntries(settings.filter(([option]) => !reel.rom.options[option]?.variable));
  const all = new Map([...(typeof found === 'string' ? [] : found), ...others]);
  workspace.library.firmware.add(images);
  workspace.openReel(newDocument({ name, rom: reel.rom.name, isGame: false, chosen, home }, text, all));
  if (text !== whole) workspace.remark(`${name} carried an image of the firmware, which no reel may. It was left out.`);
}

/** A program brings its folder, as drive C:. A new build of the open one keeps the drive that it has. */
function startGame(workspace: Workspace, { rom, option, path }: Claim, dropped: Files): void {
  const name = baseOf(path);
  const isProgram = namesProgram(rom.options[option]);
  const files = isProgram ? filesUnder(dropped, folderOf(path)) : new Map([[name, dropped.get(path) as Uint8Array]]);
  const { document } = workspace.open;
  const open = document.chosen[option] ?? '';
  if (isProgram && document.isGame && baseOf(open).toUpperCase() === name.toUpperCase()) {
    const folder = folderOf(inFolder(document.home, open));
    workspace.startAgain((request) => ({ files: withFilesOnDrive(request.files, folder, files) }));
  } else workspace.startGame(rom, { chosen: { [option]: name }, files });
}

function offer(workspace: Workspace, offers: readonly (readonly [path: string, open: () => void])[]): void {
  // The others stay within reach if the first is refused.
  workspace.offers = new Map(offers.length > 1 ? offers : []);
  offers[0][1]();
}

/** A reel that lacks files takes them one at a time. Otherwise it takes none that it cannot be played with. */
function addWanted(workspace: Workspace, added: Files): void {
  const { open } = workspace;
  const { document, problem } = open;
  const trial = open.attempt(withFiles(document, `drop of ${namesOf(added)}`, new Map([...document.files, ...added])));
  if (!isRun(trial.played) && !(problem && trial.played.lacksFile)) throw new InputError(trial.played.message);
  open.take(trial);
  if (!document.isGame) workspace.showVerdict();
}

function endOf({ timeline, failures }: Run): string {
  const digests = timeline.atEnd((session) => session.digests());
  return JSON.stringify([timeline.end, digests, failures.map(({ line }) => line)]);
}

/** A file is on the drive from the first tick. If that would change what was played, the program starts again with it. */
function addToDrive(workspace: Workspace, added: Files): void {
  const { open } = workspace;
  const run = open.settledRun();
  const { document } = open;
  const root = rootOfDrive(run.timeline.session.program, document.home);
  const names = namesOf(added);
  if (hasFloppy(run.timeline.session.program))
    throw new InputError(`${names} cannot be added: a floppy is booted with no DOS, so there is no drive C:`);
  if (root !== undefined && (document.history.done > 0 || !document.isGame)) {
    const trial = open.attempt(
      withFiles(document, `adding ${names} to C:`, withFilesOnDrive(document.files, root, added)),
    );
    if (!isRun(trial.played)) throw new InputError(trial.played.message);
    if (!document.holdsWork || endOf(trial.played) === endOf(run)) {
      open.take(trial);
      workspace.remark(`Drive C: now has ${names}.`);
      return;
    }
    trial.played.timeline.session.dispose();
  }
  workspace.startAgain(({ files, chosen, home }) => ({
    files: withFilesOnDrive(files, root ?? home, added),
    chosen: root === undefined ? { ...chosen, drive: '.' } : chosen,
  }));
  workspace.remark(`Drive C: now has ${names}, and the program has started again.`);
}

function startCalculator(workspace: Workspace, { revision }: FirmwareImage): void {
  const { open } = workspace;
  if (open.run?.image?.revision === revision) {
    workspace.remark(`This calculator runs revision ${revision} already.`);
    return;
  }
  if (open.problem && open.document.rom === hp48.name) open.retry();
  if (open.run?.image?.revision === revision) workspace.showVerdict();
  else workspace.startGame(hp48);
}

async function carryOut(workspace: Workspace, { images, use, remarks }: Drop): Promise<void> {
  if (!(await workspace.library.firmware.add(images)))
    workspace.remark('The browser could not store the firmware, so drop it again at your next visit.');
  if (use.kind === 'refused') throw new InputError(use.why);
  workspace.pause();
  workspace.offers = new Map();
  if (use.kind === 'firmware') startCalculator(workspace, images.at(-1) as FirmwareImage);
  else if (use.kind === 'reels')
    offer(
      workspace,
      use.paths.map((path) => [path, () => openReel(workspace, path, use.files)]),
    );
  else if (use.kind === 'games')
    offer(
      workspace,
      use.claims.map((claim) => [claim.path, () => startGame(workspace, claim, use.files)]),
    );
  else if (use.kind === 'wanted') addWanted(workspace, use.files);
  else if (use.kind === 'drive') addToDrive(workspace, use.files);
  else await loadObjects(workspace, use.files, namesOf(use.files));
  workspace.remark(...remarks.slice(0, MOST_REMARKS));
}

export function drop(workspace: Workspace, files: Files): Promise<void> {
  return carryOut(workspace, classify(files, situationOf(workspace)));
}

export function dropOnDrive(workspace: Workspace, files: Files): Promise<void> {
  return carryOut(workspace, classifyForDrive(files));
}
