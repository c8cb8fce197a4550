// The files that can be loaded: an object in binary, or User RPL as text.
import { isBinaryFile, parseBinaryFile } from '../../engines/rpl/binary-file';
import { parseSource, type Source } from '../../engines/rpl/source';
import { looksLikeImage } from '../../hardware/hp48sx/saturn/image';
import { decodeText, grouped } from '../../hardware/rig/base/text';

/** Eight times the calculator's memory, which leaves room for comments. */
const LARGEST_FILE_BYTES: number = 256 * 1024;

export type ObjectFile = { readonly object: Uint8Array } | { readonly source: Source };

/** Throws a `SyntaxError`. */
export function parseObjectFile(bytes: Uint8Array): ObjectFile {
  if (looksLikeImage(bytes))
    throw new SyntaxError('this is an image of the firmware, and not an object; the option "firmware" takes it');
  if (bytes.length > LARGEST_FILE_BYTES)
    throw new SyntaxError(
      `a file to load may have ${grouped(LARGEST_FILE_BYTES)} bytes at most, and this has ${grouped(bytes.length)}`,
    );
  return isBinaryFile(bytes) ? { object: parseBinaryFile(bytes) } : { source: parseSource(decodeText(bytes)) };
}

/** A parser's complaint, with the file and the line that it is about. */
export function complaintAbout(name: string, error: unknown): string {
  if (!(error instanceof SyntaxError)) throw error;
  return `${name}${'line' in error ? `:${error.line}` : ''}: ${error.message}`;
}
