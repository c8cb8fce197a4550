// The files that can be loaded: an object in binary or as →ASC, or User RPL as text.
import { parseAsc } from '../../../engines/rpl/asc';
import { isBinaryFile, parseBinaryFile, revisionOfFile } from '../../../engines/rpl/binary-file';
import { characterOf } from '../../../engines/rpl/characters';
import { type Source, sourceOf } from '../../../engines/rpl/source';
import { hasHeader, parseTransfer } from '../../../engines/rpl/transfer';
import { looksLikeImage } from '../../../hardware/hp48sx/image';
import { decodeText, grouped } from '../../../hardware/rig/base/text';

/** Four times the most memory that a calculator can have, which leaves room for comments and for →ASC. */
const LARGEST_FILE_BYTES: number = 1024 * 1024;

export type ObjectFile =
  /** `revision` is the letter in a binary file's header. */
  { readonly object: Uint8Array; readonly revision?: string } | { readonly source: Source };

/** Under a header, a text is in the calculator's own bytes, unless it is valid Unicode or has RPL's signs in that. */
function textOf(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  const isOwn = text.includes('\ufffd') && !/[«»→]/.test(text) && hasHeader(text);
  return isOwn ? Array.from(bytes, characterOf).join('') : text;
}

/** Throws a `SyntaxError`. */
export function parseObjectFile(bytes: Uint8Array): ObjectFile {
  if (looksLikeImage(bytes))
    throw new SyntaxError('this is an image of the firmware, and not an object; the option "firmware" takes it');
  if (bytes.length > LARGEST_FILE_BYTES)
    throw new SyntaxError(
      `a file to load may have ${grouped(LARGEST_FILE_BYTES)} bytes at most, and this has ${grouped(bytes.length)}`,
    );
  if (isBinaryFile(bytes)) return { object: parseBinaryFile(bytes), revision: revisionOfFile(bytes) };
  const transfer = parseTransfer(textOf(bytes));
  const object = parseAsc(transfer.text);
  return object ? { object } : { source: sourceOf(transfer) };
}

/** A parser's complaint, with the file and the line that it is about. */
export function complaintAbout(name: string, error: unknown): string {
  if (!(error instanceof SyntaxError)) throw error;
  return `${name}${'line' in error ? `:${error.line}` : ''}: ${error.message}`;
}
