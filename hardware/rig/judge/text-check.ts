// Holds all the text of the screen against a golden file.

import { textDifference } from '../base/shown-differences';
import { decodeText } from '../base/text';
import { refusePointer } from '../contract/host';
import { linesIn } from '../reel/words';
import { maskedRegions, maskedText, noteOnMasks, refuseBlindness } from '../run/masking';
import { textOnShow } from '../run/perform';
import type { Session } from '../run/session';
import { trimmedText } from './evidence';

/** Blanks at the end of a line or of the screen do not count, and nor does what is masked. */
const asFile = (session: Session, lines: readonly string[]): string =>
  trimmedText(maskedText(session, lines))
    .map((line) => `${line}\n`)
    .join('');

function actualText(session: Session): string {
  return asFile(session, textOnShow(session, maskedRegions(session, session.machine.picture())));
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
  const expected = asFile(session, linesIn(decodeText(golden).normalize()));
  const actual = actualText(session).normalize();
  if (expected === actual) return undefined;
  const lead = `expected text like ${file}, but it differs${noteOnMasks(session, session.machine.picture())}`;
  return [lead, ...textDifference(expected, actual)].join('\n');
}
