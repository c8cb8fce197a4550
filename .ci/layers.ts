// Fails if an import runs upward through the layers, or in a circle between folders at any depth. Biome forbids circles of
// files. Within a folder, its own files count together as one more subfolder, `*.ts`.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import ts from 'typescript';

/** For these folders, their subfolders from the top layer down. Each may import only from a later line. */
const LAYERS: Readonly<Record<string, readonly string[]>> = {
  '': ['cli', 'bench', 'roms', 'engines hardware'],
  cli: [
    '*.ts commands',
    'vitest terminal compare search serve run',
    'suite drive links',
    'debug',
    'passes reports',
    'reels images',
    'host',
    'web build',
  ],
  'cli/web': ['*.ts', 'view', 'model', 'storage', 'documents'],
  hardware: ['pc hp48sx netrek', 'rig'],
  'hardware/rig': ['*.ts live', 'record', 'judge', 'run', 'reel wasm', 'contract', 'base'],
};

/** An import between two subfolders of the deepest folder that holds both of its ends. */
interface Arrow {
  readonly parent: string;
  readonly from: string;
  readonly to: string;
  readonly example: string;
}

function arrowOf(file: string, imported: string): Arrow | undefined {
  const from = dirname(file).split(sep);
  const to = dirname(join(dirname(file), imported)).split(sep);
  if (!imported.startsWith('.') || imported.endsWith('package.json') || from.join() === to.join()) return undefined;
  let depth = 0;
  while (from[depth] === to[depth]) depth++;
  const parent = from.slice(0, depth).join('/');
  return { parent, from: from[depth] ?? '*.ts', to: to[depth] ?? '*.ts', example: `${file} imports ${imported}` };
}

function arrowsIn(root: string): Arrow[] {
  const files = LAYERS['']
    .flatMap((line) => line.split(' '))
    .flatMap((top) =>
      readdirSync(join(root, top), { recursive: true, encoding: 'utf8' }).map((name) => join(top, name)),
    );
  return files
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => {
      const { importedFiles } = ts.preProcessFile(readFileSync(join(root, file), 'utf8'));
      return importedFiles.flatMap(({ fileName }) => arrowOf(file, fileName) ?? []);
    });
}

function layerFault({ parent, from, to }: Arrow): string | undefined {
  const [upper, lower] = [from, to].map((name) => LAYERS[parent].findIndex((line) => line.split(' ').includes(name)));
  if (upper < 0 || lower < 0) return `${upper < 0 ? from : to} is in no layer of .ci/layers.ts`;
  return upper < lower ? undefined : `${to} is not in a layer below ${from}`;
}

function circleFault(arrow: Arrow, all: readonly Arrow[]): string | undefined {
  const siblings = all.filter(({ parent }) => parent === arrow.parent);
  /** For each folder that is reached, the imports that lead there. */
  const ways = new Map<string, string[]>([[arrow.to, []]]);
  for (const [folder, way] of ways) {
    if (folder === arrow.from) return `it closes a circle of folders, since ${way.join(' and ')}`;
    for (const { from, to, example } of siblings) if (from === folder && !ways.has(to)) ways.set(to, [...way, example]);
  }
  return undefined;
}

const arrows = arrowsIn(process.argv[2] ?? '.');
for (const arrow of arrows) {
  const fault = arrow.parent in LAYERS ? layerFault(arrow) : circleFault(arrow, arrows);
  if (!fault) continue;
  console.error(`${arrow.example}: ${fault}`);
  process.exitCode = 1;
}
