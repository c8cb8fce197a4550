// What a drop is, and what it can be used for. Nothing is changed here, and nothing is run.

import { isBinaryFile } from '../../../engines/rpl/binary-file';
import type { FirmwareImage } from '../../../hardware/hp48sx/image';
import { decodeText } from '../../../hardware/rig/base/text';
import { namesProgram } from '../../../hardware/rig/contract/options';
import type { Rom } from '../../../hardware/rig/contract/rom';
import { pngSize } from '../../../hardware/rig/judge/frame-check';
import { hasBootSignature, IMAGE_ENDINGS, isNamedAsImage } from '../../../roms/dos/floppy-image';
import { dos } from '../../../roms/dos/rom';
import { hp48 } from '../../../roms/hp48/rom';
import { complaintAbout, parseObjectFile } from '../../../roms/hp48/rpl/object-file';
import { IMPORTERS } from '../../../roms/list';
import { filesWithoutFirmware } from '../documents/firmware';
import { baseOf, depthOf, endingOf, type Files, folderOf, inFolder } from '../documents/paths';
import { ASK_FOR_FIRMWARE } from './document-files';
import { isSeenByDos } from './drive';
import { placed, type Wanted } from './wanted';

export interface Situation {
  readonly roms: readonly Rom[];
  /** That of the open document, if it plays. */
  readonly running?: Rom;
  /** Whether that has booted a floppy, and so has no drive to take files. */
  readonly isBooted?: boolean;
  readonly wanted: Wanted;
  /** The open document's. */
  readonly files: Files;
  readonly hasFirmware: boolean;
}

/** A file that an option of a ROM takes. */
export interface Claim {
  readonly rom: Rom;
  readonly option: string;
  readonly path: string;
  /** Whether the file says too little to be taken from a machine that accepts any. */
  readonly isVague: boolean;
}

export type Use =
  | { readonly kind: 'reels'; readonly paths: readonly string[]; readonly files: Files }
  | { readonly kind: 'games'; readonly claims: readonly Claim[]; readonly files: Files }
  /** By their places in the open document, on drive C:, or as they were dropped. */
  | { readonly kind: 'wanted' | 'drive' | 'objects'; readonly files: Files }
  | { readonly kind: 'firmware' }
  | { readonly kind: 'refused'; readonly why: string };

export interface Drop {
  /** No use has them among its files. The latest revision is the last. */
  readonly images: readonly FirmwareImage[];
  readonly use: Use;
  /** What is left out, and why. */
  readonly remarks: readonly string[];
}

const VAGUE_ENDINGS: readonly string[] = ['.txt', '.json', '.gz', ...IMAGE_ENDINGS];
const OBJECT_ENDINGS: readonly string[] = ['.rpl', '.hp', '.48', '.usr', '.asc'];
const TRANSFER_HEADER = '%%HP';

const refused = (why: string): Use => ({ kind: 'refused', why });
const isSignedImage = (path: string, bytes: Uint8Array): boolean => isNamedAsImage(path) && hasBootSignature(bytes);
const isNamedLikeFolder = (path: string): boolean => /(?:^|\/)([^/]*)\/\1\.[^/]*$/i.test(path);
const isProgram = ({ rom, option }: Claim): boolean => namesProgram(rom.options[option]);

/** Other programs' recordings become reels too. */
export const isReel = (path: string): boolean => endingOf(path) === '.reel' || endingOf(path) in IMPORTERS;

function isObject([path, bytes]: readonly [string, Uint8Array]): boolean {
  const hasHeader = isBinaryFile(bytes) || decodeText(bytes.subarray(0, 16)).trimStart().startsWith(TRANSFER_HEADER);
  return hasHeader || OBJECT_ENDINGS.includes(endingOf(path));
}

/** A telling ending counts most, then being a program, then being no floppy, and then being near the top. */
function compareLikelihood(one: Claim, other: Claim): number {
  return (
    Number(one.isVague) - Number(other.isVague) ||
    Number(isProgram(other)) - Number(isProgram(one)) ||
    Number(isNamedAsImage(one.path)) - Number(isNamedAsImage(other.path)) ||
    depthOf(one.path) - depthOf(other.path) ||
    Number(isNamedLikeFolder(other.path)) - Number(isNamedLikeFolder(one.path))
  );
}

/** The likeliest claim, and the others for the same option. Earlier ROMs have first claim. */
function claimsOn(files: Files, roms: readonly Rom[]): Claim[] {
  const claims = [...files.keys()].sort().flatMap((path) => {
    const isSigned = isSignedImage(path, files.get(path) as Uint8Array);
    // All kinds of data are named .bin.
    if (endingOf(path) === '.bin' && !isSigned) return [];
    const isVague = VAGUE_ENDINGS.includes(endingOf(path)) && !isSigned;
    const all = roms.flatMap((rom) =>
      Object.entries(rom.options)
        .filter(([, { extensions, variable }]) => !variable && extensions?.includes(endingOf(path)))
        .map(([option]) => ({ rom, option, path, isVague })),
    );
    return all.slice(0, 1);
  });
  const [first] = claims.sort(compareLikelihood);
  // Beside a program, a file that is only named as an image is its data.
  const rivals = claims.filter((claim) => claim.isVague === first.isVague || !isProgram(claim));
  return rivals.filter(({ rom, option }) => rom === first.rom && option === first.option);
}

function asObjects(files: Files, hasFirmware: boolean): Use {
  const [first] = files.keys();
  if (!hasFirmware)
    return refused(`${first} is for the HP48, which first needs an image of its firmware. ${ASK_FOR_FIRMWARE}`);
  for (const [path, bytes] of files) {
    try {
      parseObjectFile(bytes);
    } catch (error) {
      return refused(complaintAbout(path, error));
    }
  }
  return { kind: 'objects', files };
}

const unseen = (path: string): string =>
  `${path}: DOS sees only names of up to eight characters and three after the dot, with no spaces; rename it`;

function forDrive(files: Files): Pick<Drop, 'use' | 'remarks'> {
  const seen = new Map([...files].filter(([path]) => isSeenByDos(path)));
  const remarks = [...files.keys()].filter((path) => !seen.has(path)).map(unseen);
  return seen.size > 0 ? { use: { kind: 'drive', files: seen }, remarks } : { use: refused(remarks[0]), remarks: [] };
}

function whyUseless(files: Files): string {
  const [[path, bytes] = []] = files;
  if (!bytes) return 'there is no file in that';
  if (pngSize(bytes)) return `${path} is a picture, and the open reel expects no frame of that name`;
  if (endingOf(path ?? '') === '.bin')
    return `${path}: no game here opens this kind of file. If it is a boot sector, it lacks the signature 55h AAh`;
  if (endingOf(path ?? '') === '.zip') return `${path} is an archive; unpack it, and drop its folder`;
  return `${path}: no game here opens this kind of file, and the open reel does not name it`;
}

/** Those that others include come last. */
function reelsAmong(files: Files): string[] {
  const paths = [...files.keys()].filter(isReel).sort();
  const texts = paths.length > 1 ? paths.map((path) => decodeText(files.get(path) as Uint8Array)) : [];
  const includes = texts.flatMap((text) => text.match(/^[ \t]*include\b.*/gim) ?? []);
  const isIncluded = (path: string): boolean => includes.some((line) => line.includes(baseOf(path)));
  return [...paths.filter((path) => !isIncluded(path)), ...paths.filter(isIncluded)];
}

/** What the files are by themselves or to the open reel, whatever machine is running. */
function tellingUse(files: Files, claims: readonly Claim[], situation: Situation): Use | undefined {
  const paths = reelsAmong(files);
  if (paths.length > 0) return { kind: 'reels', paths, files };
  const fitting = placed(files, situation.wanted, situation.files);
  if (typeof fitting === 'string') return refused(fitting);
  if (fitting.size > 0) return { kind: 'wanted', files: fitting };
  if (claims.length > 0 && !claims[0].isVague) return { kind: 'games', claims, files };
  const objects = new Map([...files].filter(isObject));
  return objects.size > 0 ? asObjects(objects, situation.hasFirmware) : undefined;
}

export function classify(dropped: Files, situation: Situation): Drop {
  const { roms, running } = situation;
  const { files, unusable, ...found } = filesWithoutFirmware(dropped);
  const images = found.images.toSorted((a, b) => a.revision.localeCompare(b.revision));
  const claims = claimsOn(files, running ? [running, ...roms] : roms);
  const hasFirmware = situation.hasFirmware || images.length > 0;
  const telling = tellingUse(files, claims, { ...situation, hasFirmware });
  if (telling) return { images, use: telling, remarks: unusable };
  // What else comes with an image, such as a note on it, is not meant for any machine.
  const unused = [...files.keys()].map((path) => `${path} came with the firmware, and was left out`);
  if (images.length > 0) return { images, use: { kind: 'firmware' }, remarks: [...unusable, ...unused] };
  const only = (use: Use): Drop => ({ images, use, remarks: [] });
  if (unusable.length > 0) return only(refused(unusable[0]));
  if (files.size > 0 && running === dos && !(situation.isBooted && claims.length > 0))
    return { images, ...forDrive(files) };
  const { program } = situation.wanted;
  // A reel that still lacks its program takes the rest of the drive meanwhile.
  if (files.size > 0 && !running && program !== undefined)
    return only({
      kind: 'wanted',
      files: new Map([...files].map(([path, bytes]) => [inFolder(folderOf(program), path), bytes])),
    });
  if (files.size > 0 && running === hp48) return only(asObjects(files, true));
  return only(claims.length > 0 ? { kind: 'games', claims, files } : refused(whyUseless(files)));
}

/** For files that are given to drive C: in so many words, whatever else they might be. */
export function classifyForDrive(dropped: Files): Drop {
  const { files } = filesWithoutFirmware(dropped);
  const image = [...dropped.keys()].find((path) => !files.has(path));
  if (image === undefined && files.size > 0) return { images: [], ...forDrive(files) };
  const why = image ? `${image} is an image of the HP48's firmware, which cannot be part of a reel` : whyUseless(files);
  return { images: [], use: refused(why), remarks: [] };
}
