// From `compare`'s flags to the other side. With none, it is what the reel last passed with.

import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { refuse } from '../../hardware/rig/base/input-error';
import { namesFile, type Setting } from '../../hardware/rig/contract/options';
import type { Rom } from '../../hardware/rig/contract/rom';
import type { Context } from '../host/context';
import { peekBytes } from '../host/files';
import { besideReel } from '../host/paths';
import { writeFile } from '../host/safe-write';
import { isModule, LastPasses, MAIN } from '../passes/last-pass';
import type { Past } from '../reels/disk-host';
import { bundleForNode } from '../reels/module-bundles';
import { keyOf } from '../reels/readings';
import type { ReelFile, ReelFlags } from '../reels/reels';
import { modulesOf } from '../reels/rom-modules';
import { settingsForReel } from '../reels/settings';
import { variationOf } from '../reports/failures';
import { type Call, OtherBuild, repeated } from './other-build';

export interface SideFlags extends ReelFlags {
  readonly otherBuild?: string;
  readonly otherModule?: string;
  readonly otherSet?: readonly Setting[];
}

export interface OtherSide {
  readonly build: OtherBuild;
  /** The reel and its flags, which follow the name of a command. */
  readonly call: Call;
  /** Where it may leave files. */
  readonly scratch: string;
  /** What tells it from the other sides that the reel may be compared with. */
  readonly variation: readonly string[];
}

type Choice = Pick<OtherSide, 'build' | 'call'>;

/** Names the file from which the side of the last pass learns what was on disk then. */
const PAST_VARIABLE = 'KEYREEL_PAST';

export function givenPast(context: Context): Past | undefined {
  const path = process.env[PAST_VARIABLE];
  return path ? context.inputs.parse(path, JSON.parse) : undefined;
}

async function lastPass(context: Context, file: ReelFile, roms: readonly Rom[], scratch: string): Promise<Choice> {
  const passes = await LastPasses.open(context, modulesOf(context, roms));
  const pass = passes?.before(file.path);
  if (!passes || !pass) {
    refuse(
      `${file.reel.name} has not passed "keyreel test" here with anything else; name the other side with --other-build, --other-module or --other-set`,
    );
  }
  const { cache } = passes;
  for (const [name, content] of Object.entries(pass.tools))
    writeFile(context, join(scratch, name), peekBytes(cache.pathOf(content)));
  const past: Past = {
    files: Object.fromEntries(Object.entries(pass.files).map(([path, kept]) => [path, kept && cache.pathOf(kept)])),
    listings: Object.fromEntries(pass.listings.map((listing) => [keyOf(listing), listing.entries])),
  };
  writeFile(context, join(scratch, 'past.json'), JSON.stringify(past));
  const modules = Object.keys(pass.tools).flatMap((name) => (isModule(name) ? join(scratch, name) : []));
  return {
    build: new OtherBuild(join(scratch, MAIN)),
    call: { args: repeated('--rom-module', modules), env: { [PAST_VARIABLE]: join(scratch, 'past.json') } },
  };
}

async function namedSide(
  context: Context,
  file: ReelFile,
  roms: readonly Rom[],
  flags: SideFlags,
  scratch: string,
): Promise<Choice> {
  const { path, reel } = file;
  const build = new OtherBuild(flags.otherBuild ?? join(__dirname, MAIN));
  const own = modulesOf(
    context,
    roms.filter((rom) => rom === reel.rom),
  );
  if (flags.otherModule && own.length === 0)
    refuse(`--other-module needs a reel for a ROM of your own, and this one is for ${reel.rom.name}`);
  let modules = (flags.otherModule ? [flags.otherModule] : own).map((module) => resolve(module));
  if (flags.otherBuild && modules.length > 0) {
    // It gets that build's library, and in a language that any release reads.
    writeFile(
      context,
      join(scratch, 'rom.mjs'),
      (await bundleForNode(modules[0], pathToFileURL(build.library).href)).code,
    );
    modules = [join(scratch, 'rom.mjs')];
  }
  const settings = settingsForReel(flags.otherSet ?? [], file).map(({ name, text }) => {
    const isPath = namesFile(reel.rom.options[name.toLowerCase()], text) && !reel.data.has(text);
    return `${name}=${isPath ? resolve(besideReel(path, text)) : text}`;
  });
  return { build, call: { args: [...repeated('--rom-module', modules), ...repeated('--set', settings)] } };
}

export async function otherSideFor(
  context: Context,
  file: ReelFile,
  roms: readonly Rom[],
  flags: SideFlags,
  scratch: string,
): Promise<OtherSide> {
  const { otherBuild, otherModule, otherSet = [] } = flags;
  const variation = [otherBuild, otherModule, ...variationOf(otherSet)].filter((part) => part !== undefined);
  const { build, call } = await (variation.length > 0
    ? namedSide(context, file, roms, flags, scratch)
    : lastPass(context, file, roms, scratch));
  const reel = await build.callFor(file, flags);
  const args = [...reel.args, ...call.args];
  return { build, call: { ...reel, ...call, args }, scratch, variation };
}
