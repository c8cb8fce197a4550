import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { scratch } from '../support/cli';

export function copyOf(folder) {
  const box = scratch();
  cpSync(join(import.meta.dirname, folder), box.folder, { recursive: true });
  return box;
}

/** What the page of release 2 left in Chromium: its notes by key, without their prefix, and its files by digest. */
export function pageStorage() {
  const stored = JSON.parse(gunzipSync(readFileSync(join(import.meta.dirname, '2/page/storage.json.gz'))));
  const notes = Object.entries(stored.localStorage).map(([key, text]) => [key.replace('keyreel/', ''), text]);
  const documents = notes.flatMap(([key, text]) => (key.startsWith('document/') ? JSON.parse(text).document : []));
  return { ...stored, notes, documents };
}
