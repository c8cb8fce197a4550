// A reel's lines, for a new reel that includes nothing and may be in another folder.

import { namesFile, type Setting } from '../../hardware/rig/contract/options';
import { dataLine } from '../../hardware/rig/record/recorder';
import { VERSION_LINE } from '../../hardware/rig/reel/migrations';
import { partOverrides } from '../../hardware/rig/reel/overrides';
import type { Step } from '../../hardware/rig/reel/parse';
import { withFilesRenamed } from '../../hardware/rig/reel/statement';
import { asValue } from '../../hardware/rig/reel/words';
import type { Context } from '../host/context';
import { besideReel } from '../host/paths';
import { nameInNewReel } from '../reels/reach';
import type { ReelFile } from '../reels/reels';

export interface Rewriter {
  readonly header: readonly string[];
  lineOf(step: Step): string;
}

/** Without `out`, files keep their names. */
export function rewriterOf(
  context: Context,
  { path, reel }: ReelFile,
  out?: string,
  overrides: readonly Setting[] = [],
): Rewriter {
  const { rom, data } = reel;
  const { settings, standIns } = partOverrides(reel, overrides);
  const names = new Map<string, string>();
  const rename = (name: string): string => {
    if (out === undefined || data.has(name)) return name;
    const known = names.get(name) ?? nameInNewReel(context, out, besideReel(path, name));
    names.set(name, known);
    return known;
  };
  const setLines = [...reel.settings, ...settings].map(
    ({ name, text }) =>
      `set ${name} ${asValue(namesFile(rom.options[name.toLowerCase()], text) ? rename(text) : text)}`,
  );
  return {
    header: [VERSION_LINE, `rom ${rom.name}`, ...setLines, ...[...data].map((entry) => dataLine(...entry)), ''],
    lineOf: ({ text, statement }) => withFilesRenamed(text, statement, (name) => rename(standIns.get(name) ?? name)),
  };
}
