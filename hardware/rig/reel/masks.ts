// `mask X Y WIDTH HEIGHT` and `mask none`.
import { type Model, screenOf } from '../contract/machine';
import { parseInteger } from '../contract/options';
import type { Region } from '../contract/picture';
import { argumentsOf } from './words';

/** A part of the screen to ignore from now on, or `none` to see all of it again. */
export type MaskChange = Region | 'none';

const MOST_MASKS = 100;

export function parseMask(text: string, model: Model): MaskChange {
  if (text.toLowerCase() === 'none') return 'none';
  const words = argumentsOf(text, 'mask X Y WIDTH HEIGHT, or mask none', 4);
  const range = model.pointer ?? screenOf(model);
  const x = parseInteger(words[0], 0, range.width - 1);
  const y = parseInteger(words[1], 0, range.height - 1);
  return {
    x,
    y,
    width: parseInteger(words[2], 1, range.width - x),
    height: parseInteger(words[3], 1, range.height - y),
  };
}

export function maskLine(change: MaskChange): string {
  return change === 'none' ? 'mask none' : `mask ${change.x} ${change.y} ${change.width} ${change.height}`;
}

export function masksAfter(masks: readonly Region[], change: MaskChange): readonly Region[] {
  if (change === 'none') return [];
  if (masks.some((mask) => maskLine(mask) === maskLine(change))) return masks;
  if (masks.length === MOST_MASKS)
    throw new SyntaxError(`at most ${MOST_MASKS} masks can be in force; "mask none" ends them`);
  return [...masks, change];
}
