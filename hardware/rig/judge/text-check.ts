// Holds all the text of the screen against a golden file.

import { textDifference } from '../base/shown-differences';
import { decodeText } from '../base/text';
import { refusePointer } from '../contract/host';
import type { Region } from '../contract/picture';
import { linesIn } from '../reel/words';
import { maskedCells, maskedRegions, noteOnMasks, refuseBlindness, withBlanks } from '../run/masking';
import { textOnShow } from '../run/perform';
import type { Session } from '../run/session';
import { trimmedText } from './evidence';

/** Blanks at the end of a line or of the screen do not count, and nor do the masked cells. */
function asFile(lines: readonly string[], masked: readonly Region[]): string {
  return trimmedText(withBlanks(lines, masked))
    .map((line) => `${line}\n`)
    .join('');
}

export function textOfGolden(golden: Uint8Array, masked: readonly Region[]): string {
  return asFile(linesIn(decodeText(golden).normalize()), masked);
}

export interface WholeText {
  /** What an update writes. */
  readonly bytes: Uint8Array;
  /** In cells. */
  readonly masked: readonly Region[];
  miss(golden: Uint8Array): string | undefined;
}

export function wholeText(file: string, session: Session): WholeText {
  const { machine } = session;
  const picture = machine.picture();
  const masked = maskedCells(session);
  const actual = asFile(textOnShow(session, maskedRegions(session, picture)), masked).normalize();
  refuseBlindness(session, picture);
  if (actual === '' && !machine.cells?.())
    throw new SyntaxError('no text can be read on this screen, so it would be like any other; expect a frame instead');
  const miss = (golden: Uint8Array): string | undefined => {
    refusePointer(golden);
    const expected = textOfGolden(golden, masked);
    if (expected === actual) return undefined;
    const lead = `expected text like ${file}, but it differs${noteOnMasks(session, picture)}`;
    return [lead, ...textDifference(expected, actual)].join('\n');
  };
  return { bytes: new TextEncoder().encode(actual), masked, miss };
}
