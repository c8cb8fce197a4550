// Waits for a change to what the last run read. It asks the disk, since a watch on a folder ends when that is removed.
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../hardware/rig/base/input-error';
import { statsOf, versionOf } from '../host/files';
import { DiskFolder } from '../reels/disk-folder';
import type { Listing, Readings } from '../reels/readings';

const LEAST_PAUSE_MS = 100;
/** So that a large suite keeps a twentieth of a core busy at most. */
const PAUSES_A_LOOK = 20;

/** The same files, as they are now. */
export function broughtUpToDate(readings: Readings): Readings {
  const files = [...readings.files].map(([path, reading]) => [path, { ...reading, version: versionOf(path) }] as const);
  return { ...readings, files: new Map(files) };
}

async function orNothing<T>(find: () => readonly T[] | Promise<readonly T[]>): Promise<readonly T[]> {
  try {
    return await find();
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

const namesIn = (entries: Listing['entries']): string[] => entries.map(({ name }) => name);

/** Resolves once something has changed, and has then stood still for a moment. `findReels` gives those to run. */
export async function nextChange(
  all: readonly Readings[],
  reels: readonly string[],
  findReels: () => Promise<readonly string[]>,
): Promise<void> {
  const read = all.flatMap(({ files }) => [...files]).filter(([, { version }]) => version !== undefined);
  const files = [...new Map(read.reverse())];
  const listings = [...new Map(all.flatMap((readings) => [...readings.listings])).values()];
  const drives = [...new Set(all.flatMap((readings) => [...readings.drives]))];
  const asRead = JSON.stringify([
    reels,
    files.map(([, { version }]) => version),
    listings.map(({ entries }) => namesIn(entries)),
  ]);
  let pause = LEAST_PAUSE_MS;
  const look = async (): Promise<{ contents: string; sizes: string }> => {
    await sleep(pause);
    const began = performance.now();
    const disks = new Map(drives.map((root) => [root, new DiskFolder(root)]));
    const found = await Promise.all(
      listings.map(({ root, place, pattern }) =>
        orNothing(() => disks.get(root)?.list(place, new RegExp(...pattern)) ?? []),
      ),
    );
    const contents = JSON.stringify([
      await orNothing(findReels),
      files.map(([path]) => versionOf(path)),
      found.map(namesIn),
    ]);
    pause = Math.max(LEAST_PAUSE_MS, PAUSES_A_LOOK * (performance.now() - began));
    return { contents, sizes: JSON.stringify([found, drives.map((root) => statsOf(root)?.isDirectory())]) };
  };
  // A program may have listed the log that the report has just gone into, so sizes count from now.
  let latest = await look();
  const { sizes } = latest;
  while (latest.contents === asRead && latest.sizes === sizes) latest = await look();
  for (let before = ''; before !== latest.contents + latest.sizes; latest = await look())
    before = latest.contents + latest.sizes;
}
