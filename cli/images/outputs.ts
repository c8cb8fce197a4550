// The files that `run` is asked for. What cannot be written is refused before any work.

import { refuse } from '../../hardware/rig/base/input-error';
import type { Model, NativeFormat } from '../../hardware/rig/contract/machine';
import { ROMS } from '../../roms/list';
import type { Context } from '../host/context';
import { realPath, STANDARD_STREAM } from '../host/paths';
import { checkClaim, checkEnding, OUTPUT } from '../host/safe-write';
import type { Framing } from './framing';
import type { SeriesFlags } from './series';

export interface ExportFlags extends Framing, SeriesFlags {
  readonly png?: string;
  readonly frames?: string;
  readonly nameBy?: 'index' | 'tick';
  readonly gif?: string;
  readonly sheet?: string;
  readonly columns?: number;
  readonly object?: string;
}

/** Each has a flag of its own name. */
export const NATIVE_FORMATS: readonly NativeFormat[] = [
  ...new Set(ROMS.flatMap(({ machine }) => machine.nativeFormat ?? [])),
];

export function nativeExports(flags: ExportFlags): [NativeFormat, string][] {
  const paths = flags as object as Partial<Record<string, string>>;
  return NATIVE_FORMATS.flatMap((format) => (paths[format.name] ? [[format, paths[format.name] as string]] : []));
}

export function namedFiles(flags: ExportFlags): string[] {
  return [flags.png, flags.gif, flags.sheet, flags.object, ...nativeExports(flags).map(([, path]) => path)].filter(
    (path) => path !== undefined,
  );
}

export function checkOutputs(context: Context, flags: ExportFlags, machine: Model): void {
  const { png, gif, sheet, frames } = flags;
  const paths = namedFiles(flags);
  if (frames === STANDARD_STREAM) refuse('--frames needs a folder');
  if (flags.columns && !sheet) refuse('--columns needs --sheet');
  if (flags.nameBy && !frames) refuse('--name-by needs --frames');
  if (new Set(paths.map(realPath)).size < paths.length) refuse('two outputs cannot go to one file');
  for (const path of paths) checkClaim(context, path, OUTPUT);
  if (paths.includes(STANDARD_STREAM)) context.output.reserveStandardOutput();
  checkEnding(context, '--png', png, '.png');
  checkEnding(context, '--sheet', sheet, '.png');
  checkEnding(context, '--gif', gif, '.gif');
  for (const [{ name, endings }, path] of nativeExports(flags)) {
    if (machine.nativeFormat?.name !== name)
      refuse(`--${name} is for another machine than the ${machine.name}, on which this reel runs`);
    checkEnding(context, `--${name}`, path, ...endings);
  }
}
