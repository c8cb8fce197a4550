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

function actualText(session: Session): string {
  const lines = textOnShow(session, maskedRegions(session, session.machine.picture()));
  return asFile(lines, maskedCells(session)).normalize();
}

/** What an update writes. */
export function wholeText(session: Session): Uint8Array {
  const { machine } = session;
  const text = actualText(session);
  refuseBlindness(session, machine.picture());
  if (text === '' && !machine.cells?.())
    throw new SyntaxError('no text can be read on this screen, so it would be like any other; expect a frame instead');
  return new TextEncoder().encode(text);
}

export function wholeTextMiss(file: string, golden: Uint8Array, session: Session): string | undefined {
  refusePointer(golden);
  const expected = textOfGolden(golden, maskedCells(session));
  const actual = actualText(session);
  if (expected === actual) return undefined;
  const lead = `expected text like ${file}, but it differs${noteOnMasks(session, session.machine.picture())}`;
  return [lead, ...textDifference(expected, actual)].join('\n');
}
