// Fails if imports run in a circle between folders, at any depth. Biome does the same for files. Within a folder, each
// subfolder counts as one room, and its own files together as another.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import ts from 'typescript';

const SOURCES = ['bench', 'cli', 'engines', 'hardware', 'roms'];

/** From each room to the others that it imports, with one import that does so. */
type Arrows = Map<string, Map<string, string>>;

/** The two rooms that these folders are in, within the deepest folder that holds both. */
function roomsOf(one: string, other: string): string[] {
  const paths = [one.split(sep), other.split(sep)];
  let depth = 0;
  while (paths[0][depth] === paths[1][depth]) depth++;
  return paths.map((parts) => [...parts.slice(0, depth), parts[depth] ?? '*.ts'].join('/'));
}

function arrowsIn(root: string): Arrows {
  const arrows: Arrows = new Map();
  const files = SOURCES.flatMap((top) =>
    readdirSync(join(root, top), { recursive: true, encoding: 'utf8' }).map((name) => join(top, name)),
  );
  for (const file of files.filter((name) => name.endsWith('.ts'))) {
    for (const { fileName } of ts.preProcessFile(readFileSync(join(root, file), 'utf8')).importedFiles) {
      const folder = dirname(join(dirname(file), fileName));
      if (!fileName.startsWith('.') || folder === dirname(file)) continue;
      const [from, to] = roomsOf(dirname(file), folder);
      arrows.set(from, (arrows.get(from) ?? new Map()).set(to, `${file} imports ${fileName}`));
    }
  }
  return arrows;
}

/** The imports along a shortest way from a room back to itself, if there is one. */
function circleThrough(start: string, arrows: Arrows): string[] | undefined {
  const ways = new Map<string, string[]>([[start, []]]);
  for (const [room, way] of ways) {
    for (const [next, example] of arrows.get(room) ?? []) {
      if (next === start) return [...way, example];
      if (!ways.has(next)) ways.set(next, [...way, example]);
    }
  }
  return undefined;
}

const arrows = arrowsIn(process.argv[2] ?? '.');
for (const room of arrows.keys()) {
  const circle = circleThrough(room, arrows);
  if (!circle) continue;
  console.error([`${room} is in a circle of folders:`, ...circle].join('\n  '));
  process.exitCode = 1;
}
