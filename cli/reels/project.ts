// The `keyreel` key of the nearest package.json, at or above the working folder.

import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { array, looseObject, optional, strictObject, string, union } from 'valibot';
import { parseJsonFile } from '../../engines/json-lines';
import type { Context } from '../host/context';

const PATHS = union([string(), array(string())], 'expected a path, or a list of paths');
const SETTINGS = strictObject(
  { romModule: optional(PATHS), romModules: optional(PATHS) },
  'expected { "romModule": "./my-rom.ts" }',
);
const MANIFEST = looseObject({ keyreel: optional(SETTINGS) });

function nearestManifest(folder: string): string | undefined {
  const path = join(folder, 'package.json');
  if (existsSync(path)) return path;
  return dirname(folder) === folder ? undefined : nearestManifest(dirname(folder));
}

/** Set for the other side of a comparison, which is told each module that it is to load. */
export const WITHOUT_PROJECT = 'KEYREEL_WITHOUT_PROJECT';

/** As paths from the working folder. A package.json that does not mention keyreel is none of our business. */
export function projectModules(context: Context): string[] {
  const path = nearestManifest(resolve('.'));
  if (!path || process.env[WITHOUT_PROJECT]) return [];
  const { keyreel } = context.inputs.parse(relative('.', path), (text) =>
    /"keyreel"\s*:/.test(text) ? parseJsonFile(text, MANIFEST) : {},
  );
  return [keyreel?.romModule ?? [], keyreel?.romModules ?? []]
    .flat()
    .map((module) => relative('.', resolve(dirname(path), module)));
}
