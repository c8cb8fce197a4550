// Turns each `NAME.prepared.ts` into the module `#prepared/NAME`, for data that would take longer to work out at each
// start than most replays do. The file exports a function, which is given a way to read the project's text files.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { filesEndingIn, PORTABLE_FOLDERS } from './tools';

const FOLDER = '.build/prepared';
const SUFFIX = '.prepared.ts';

export async function prepareData(): Promise<void> {
  mkdirSync(FOLDER, { recursive: true });
  for (const path of filesEndingIn(SUFFIX, PORTABLE_FOLDERS)) {
    const { default: prepare } = await import(pathToFileURL(resolve(path)).href);
    const json = JSON.stringify(prepare((file: string) => readFileSync(file, 'utf8')));
    const stem = join(FOLDER, basename(path, SUFFIX));
    writeFileSync(`${stem}.js`, `export default () => JSON.parse(${JSON.stringify(json)});\n`);
    const type = `ReturnType<typeof import('../../${path.replace(/\.ts$/, '')}').default>`;
    writeFileSync(`${stem}.d.ts`, `export default function prepared(): ${type};\n`);
  }
}
