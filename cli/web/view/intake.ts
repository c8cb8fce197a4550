// Reads what is dropped or picked.
import { InputError } from '../../../hardware/rig/base/input-error';
import { MAX_FILE_BYTES } from '../../../hardware/rig/base/limits';
import { grouped } from '../../../hardware/rig/base/text';
import { plainName } from '../../../hardware/rig/contract/memory-host';
import type { Files } from '../documents/paths';
import { preparePictures } from './pictures';

const MOST_FILES = 5000;
const MOST_BYTES = 4 * MAX_FILE_BYTES;

type Named = readonly [path: string, file: File];

async function* filesUnder(entry: FileSystemEntry): AsyncGenerator<Named> {
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    yield [plainName(entry.fullPath), file];
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> => new Promise((done, fail) => reader.readEntries(done, fail));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch())
    for (const inner of batch) if (!inner.name.startsWith('.')) yield* filesUnder(inner);
}

async function read(sources: Iterable<AsyncIterable<Named> | Iterable<Named>>): Promise<Files> {
  const files = new Map<string, Uint8Array>();
  let total = 0;
  try {
    for (const source of sources) {
      for await (const [path, file] of source) {
        total += file.size;
        if (file.size > MAX_FILE_BYTES) throw new InputError(`${path}: the file is larger than the limit of 64 MB`);
        if (files.size === MOST_FILES || total > MOST_BYTES)
          throw new InputError(`${path}: a drop is limited to ${grouped(MOST_FILES)} files and 256 MB`);
        if (files.has(path)) throw new InputError(`two files are named ${path}; drop the folders that hold them`);
        files.set(path, new Uint8Array(await file.arrayBuffer()));
      }
    }
  } catch (error) {
    // Chromium refuses a dropped folder to a page that was opened from the disk.
    throw error instanceof DOMException ? new InputError('the browser cannot read that; try Open… or Folder…') : error;
  }
  await preparePictures(files);
  return files;
}

export function readPicked(picked: Iterable<File>): Promise<Files> {
  return read([Array.from(picked, (file): Named => [file.webkitRelativePath || file.name, file])]);
}

/** The browser empties a drop once its event is over, so its entries are taken at once. */
export function readDropped({ items }: DataTransfer): Promise<Files> {
  const sources = Array.from(items, (item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) return filesUnder(entry);
    return file ? [[file.name, file] as const] : [];
  });
  return read(sources);
}
