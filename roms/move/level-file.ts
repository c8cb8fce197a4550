import { quote } from '../../hardware/rig/base/input-error';
import { decodeText } from '../../hardware/rig/base/text';

const LONGEST_DECLARATION = 200;

/** The text of a level file. An .slc may declare its encoding; one that can be read as ASCII is not UTF-16, whatever it says. */
export function levelFileText(bytes: Uint8Array, encoding?: string): string {
  const head = decodeText(bytes.subarray(0, LONGEST_DECLARATION), 'latin1');
  const declared = /^\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!utf-?16)([\w.:-]+)/i.exec(head)?.[1];
  try {
    return decodeText(bytes, encoding ?? declared);
  } catch {
    throw new SyntaxError(`the encoding ${quote(declared ?? '')} is not supported; save the file as UTF-8`);
  }
}
