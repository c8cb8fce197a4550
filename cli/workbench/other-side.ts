// From `compare`'s flags to the other side. With none, it is what the reel last passed with.
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Setting } from '../../hardware/rig/options';
import type { Rom } from '../../hardware/rig/rom';
import { refuse } from '../flags/common';
import { writeFile } from '../host/custody';
import { bundleForNode } from '../host/module-bundles';
import { OtherBuild } from '../host/other-build';
import type { ReelFile } from '../host/reels';
import { modulesOf } from '../host/rom-modules';
import type { OtherSide } from './compare';
import { filesUnderTest } from './examine';
import { cached, LastPasses } from './last-pass';

export interface SideFlags {
  readonly otherBuild?: string;
  readonly otherModule?: string;
  readonly otherSet?: readonly Setting[];
  readonly maxTicks?: number;
}

const repeated = (flag: string, values: readonly string[]): string[] => values.flatMap((value) => [flag, value]);

/** A program that is kept elsewhere must still find the folder that it would have had by default. */
function foldersKept({ path, reel }: ReelFile, moved: readonly string[]): string[] {
  const [program] = moved.flatMap((option) => filesUnderTest(path, reel)[option] ?? []);
  const unset = Object.keys(reel.rom.options).filter(
    (name) => reel.rom.options[name].type === 'folder' && !reel.settings.some((set) => set.name === name),
  );
  return program === undefined ? [] : unset.map((name) => `${name}=${resolve(dirname(program))}`);
}

async function lastPass(file: ReelFile, roms: readonly Rom[]): Promise<Pick<OtherSide, 'build' | 'flags'>> {
  const pass = (await LastPasses.open(modulesOf(roms)))?.before({
    path: file.path,
    underTest: filesUnderTest(file.path, file.reel),
  });
  if (!pass) {
    refuse(
      `${file.reel.name} has not passed "keyreel test" here with anything else; name the other side with --other-build, --other-module or --other-set`,
    );
  }
  const files = Object.entries(pass.files).map(([option, path]) => `${option}=${cached(path)}`);
  const settings = [...files, ...foldersKept(file, Object.keys(pass.files))];
  return {
    build: new OtherBuild(cached(pass.build)),
    flags: [...repeated('--rom-module', pass.modules.map(cached)), ...repeated('--set', settings)],
  };
}

async function namedSide(
  file: ReelFile,
  roms: readonly Rom[],
  flags: SideFlags,
  scratch: string,
): Promise<Pick<OtherSide, 'build' | 'flags'>> {
  const build = new OtherBuild(flags.otherBuild ?? join(__dirname, 'main.cjs'));
  const own = modulesOf(roms.filter((rom) => rom === file.reel.rom));
  if (flags.otherModule && own.length === 0)
    refuse(`--other-module needs a reel for a ROM of your own, and this one is for ${file.reel.rom.name}`);
  let modules = flags.otherModule ? [flags.otherModule] : own;
  if (flags.otherBuild && modules.length > 0) {
    // It gets that build's library, and in a language that any release reads.
    writeFile(join(scratch, 'rom.mjs'), await bundleForNode(modules[0], pathToFileURL(resolve(build.library)).href));
    modules = [join(scratch, 'rom.mjs')];
  }
  const settings = (flags.otherSet ?? []).map(({ name, text }) => `${name}=${text}`);
  return { build, flags: [...repeated('--rom-module', modules), ...repeated('--set', settings)] };
}

export async function otherSideFor(
  file: ReelFile,
  roms: readonly Rom[],
  flags: SideFlags,
  scratch: string,
): Promise<OtherSide> {
  const isNamed = flags.otherBuild ?? flags.otherModule ?? flags.otherSet;
  const side = await (isNamed ? namedSide(file, roms, flags, scratch) : lastPass(file, roms));
  const limit = flags.maxTicks === undefined ? [] : ['--max-ticks', String(flags.maxTicks)];
  return { build: side.build, flags: [...side.flags, ...limit, '--failures', scratch], scratch };
}
