// From `compare`'s flags to the other side. With none, it is what the reel last passed with.
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { namesFile, type Setting } from '../../hardware/rig/options';
import type { Rom } from '../../hardware/rig/rom';
import { refuse } from '../flags/common';
import { settingsForReel } from '../flags/paths';
import { writeFile } from '../host/custody';
import type { Past } from '../host/disk-host';
import { parseFile, peekBytes } from '../host/files';
import { bundleForNode } from '../host/module-bundles';
import { type Call, OtherBuild, repeated } from '../host/other-build';
import { besideReel } from '../host/paths';
import { keyOf } from '../host/readings';
import type { ReelFile, ReelFlags } from '../host/reels';
import { modulesOf } from '../host/rom-modules';
import { isModule, LastPasses, MAIN } from './last-pass';

export interface SideFlags extends ReelFlags {
  readonly otherBuild?: string;
  readonly otherModule?: string;
  readonly otherSet?: readonly Setting[];
}

export interface OtherSide {
  readonly build: OtherBuild;
  /** Its `run` of the reel. */
  readonly call: Call;
  /** Where it may leave files. */
  readonly scratch: string;
  /** What tells it from the other sides that the reel may be compared with. */
  readonly variation: readonly string[];
}

type Choice = Pick<OtherSide, 'build' | 'call'>;

/** Names the file from which the side of the last pass learns what was on disk then. */
const PAST_VARIABLE = 'KEYREEL_PAST';

export function givenPast(): Past | undefined {
  const path = process.env[PAST_VARIABLE];
  return path ? parseFile(path, JSON.parse) : undefined;
}

async function lastPass(file: ReelFile, roms: readonly Rom[], scratch: string): Promise<Choice> {
  const passes = await LastPasses.open(modulesOf(roms));
  const pass = passes?.before(file.path);
  if (!passes || !pass) {
    refuse(
      `${file.reel.name} has not passed "keyreel test" here with anything else; name the other side with --other-build, --other-module or --other-set`,
    );
  }
  const { cache } = passes;
  for (const [name, content] of Object.entries(pass.tools))
    writeFile(join(scratch, name), peekBytes(cache.pathOf(content)));
  const past: Past = {
    files: Object.fromEntries(Object.entries(pass.files).map(([path, kept]) => [path, kept && cache.pathOf(kept)])),
    listings: Object.fromEntries(pass.listings.map((listing) => [keyOf(listing), listing.entries])),
  };
  writeFile(join(scratch, 'past.json'), JSON.stringify(past));
  const modules = Object.keys(pass.tools).flatMap((name) => (isModule(name) ? join(scratch, name) : []));
  return {
    build: new OtherBuild(join(scratch, MAIN)),
    call: { args: repeated('--rom-module', modules), env: { [PAST_VARIABLE]: join(scratch, 'past.json') } },
  };
}

async function namedSide(file: ReelFile, roms: readonly Rom[], flags: SideFlags, scratch: string): Promise<Choice> {
  const { path, reel } = file;
  const build = new OtherBuild(flags.otherBuild ?? join(__dirname, MAIN));
  const own = modulesOf(roms.filter((rom) => rom === reel.rom));
  if (flags.otherModule && own.length === 0)
    refuse(`--other-module needs a reel for a ROM of your own, and this one is for ${reel.rom.name}`);
  let modules = (flags.otherModule ? [flags.otherModule] : own).map((module) => resolve(module));
  if (flags.otherBuild && modules.length > 0) {
    // It gets that build's library, and in a language that any release reads.
    writeFile(join(scratch, 'rom.mjs'), (await bundleForNode(modules[0], pathToFileURL(build.library).href)).code);
    modules = [join(scratch, 'rom.mjs')];
  }
  const settings = settingsForReel(flags.otherSet ?? [], file).map(({ name, text }) => {
    const isPath = namesFile(reel.rom.options[name.toLowerCase()], text) && !reel.data.has(text);
    return `${name}=${isPath ? resolve(besideReel(path, text)) : text}`;
  });
  return { build, call: { args: [...repeated('--rom-module', modules), ...repeated('--set', settings)] } };
}

export async function otherSideFor(
  file: ReelFile,
  roms: readonly Rom[],
  flags: SideFlags,
  scratch: string,
): Promise<OtherSide> {
  const { otherBuild, otherModule, otherSet = [] } = flags;
  const variation = [otherBuild, otherModule, ...otherSet.map(({ name, text }) => `${name}=${text}`)].filter(
    (part) => part !== undefined,
  );
  const { build, call } = await (variation.length > 0
    ? namedSide(file, roms, flags, scratch)
    : lastPass(file, roms, scratch));
  const reel = await build.callFor(file, flags);
  const args = ['run', ...reel.args, ...call.args, '--failures', scratch];
  return { build, call: { ...reel, ...call, args }, scratch, variation };
}
