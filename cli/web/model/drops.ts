// Carries out what a drop has been classified as. Each use either succeeds or throws with the open document unchanged.
import { type FirmwareImage, parseImage } from '../../../hardware/hp48sx/saturn/image';
import { InputError, inFile } from '../../../hardware/rig/base/input-error';
import { counted, decodeText } from '../../../hardware/rig/base/text';
import { plainName } from '../../../hardware/rig/contract/memory-host';
import { namesProgram } from '../../../hardware/rig/contract/options';
import { hp48 } from '../../../roms/hp48/rom';
import { IMPORTERS } from '../../../roms/list';
import { type Identity, newDocument, withFiles } from '../documents/document';
import { textWithoutFirmware } from '../documents/firmware';
import { baseOf, endingOf, type Files, filesUnder, folderOf } from '../documents/paths';
import { readReel } from '../documents/read-reel';
import { type Claim, classify, classifyForDrive, type Drop, isReel, type Situation } from './classify';
import { rootOfDrive, withFilesOnDrive } from './drive';
import { sameGame } from './games';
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
    wanted: outline ? wantedBy(outline, document.home) : NOTHING_WANTED,
    files: document.files,
    hasFirmware: surroundings.firmware.images.length > 0,
  };
}

const namesOf = (files: Files): string =>
  files.size === 1 ? baseOf([...files.keys()][0]) : counted(files.size, 'file');

export function openReel(workspace: Workspace, path: string, files: Files): void {
  const name = baseOf(path);
  const home = folderOf(path);
  const read = IMPORTERS[endingOf(path)] ?? decodeText;
  const whole = inFile(name, () => read(files.get(path) ?? new Uint8Array()));
  const { text, images } = textWithoutFirmware(whole, name);
  const reel = readReel(text, name, workspace.surroundings.roms);
  const others = new Map([...files].filter(([other]) => other !== path && !isReel(other)));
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
    const folder = folderOf(plainName(`${document.home}/${open}`));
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
  const { tick, end } = timeline;
  timeline.seek(end);
  const digests = timeline.session.digests();
  timeline.seek(tick);
  return JSON.stringify([end, digests, failures.map(({ line }) => line)]);
}

/** A file is on the drive from the first tick. If that would change what was played, the program starts again with it. */
function addToDrive(workspace: Workspace, added: Files): void {
  const { open } = workspace;
  const run = open.settledRun();
  const { document } = open;
  const root = rootOfDrive(run.timeline.session.program, document.home);
  const names = namesOf(added);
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

/** Starts a game from the options' form. `picked` are the files that `chosen` names, beside those that the game has. */
export async function startWithOptions(
  workspace: Workspace,
  chosen: Identity['chosen'],
  picked: Files,
  ignoresSaves: boolean,
): Promise<void> {
  const { firmware: imageName, ...options } = chosen;
  const imageBytes = picked.get(imageName);
  const image = imageBytes && inFile(imageName, () => parseImage(imageBytes));
  await workspace.library.firmware.add(image ? [image] : []);
  const { home } = workspace.open.document;
  const added = [...picked].flatMap(([name, bytes]) =>
    name === imageName ? [] : [[plainName(`${home}/${name}`), bytes] as const],
  );
  workspace.startAgain((request) => {
    const { files, holdsWork } = ignoresSaves ? { ...sameGame(workspace.open), holdsWork: false } : request;
    const all = { ...options, ...(image && { revision: image.revision }) };
    return { chosen: all, files: new Map([...files, ...added]), holdsWork, ignoresSaves };
  });
}
