// The files that `run` is asked for. What cannot be written is refused before any work.
import type { Model, NativeFormat } from '../../hardware/rig/machine';
import { ROMS } from '../../roms/list';
import { refuse } from '../flags/common';
import { checkEnding } from '../flags/slips';
import { checkClaim, OUTPUT } from '../host/custody';
import { reserveStandardOutput } from '../host/output';
import { realPath, STANDARD_STREAM } from '../host/paths';
import type { Framing } from './framing';
import type { SeriesFlags } from './series';

export interface ExportFlags extends Framing, SeriesFlags {
  readonly png?: string;
  readonly frames?: string;
  readonly nameBy?: 'index' | 'tick';
  readonly gif?: string;
  readonly sheet?: string;
  readonly columns?: number;
  readonly crop?: boolean;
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
  return [flags.png, flags.gif, flags.sheet, ...nativeExports(flags).map(([, path]) => path)].filter(
    (path) => path !== undefined,
  );
}

export function checkOutputs(flags: ExportFlags, machine: Model): void {
  const { png, gif, sheet, frames } = flags;
  const paths = namedFiles(flags);
  if (frames === STANDARD_STREAM) refuse('--frames needs a folder');
  if (flags.columns && !sheet) refuse('--columns needs --sheet');
  if (flags.nameBy && !frames) refuse('--name-by needs --frames');
  if (new Set(paths.map(realPath)).size < paths.length) refuse('two outputs cannot go to one file');
  for (const path of paths) checkClaim(path, OUTPUT);
  if (paths.includes(STANDARD_STREAM)) reserveStandardOutput();
  checkEnding('--png', png, '.png');
  checkEnding('--sheet', sheet, '.png');
  checkEnding('--gif', gif, '.gif');
  for (const [{ name, endings }, path] of nativeExports(flags)) {
    if (machine.nativeFormat?.name !== name)
      refuse(`--${name} is for another machine than the ${machine.name}, on which this reel runs`);
    checkEnding(`--${name}`, path, ...endings);
  }
}
