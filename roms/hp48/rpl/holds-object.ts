// Whether a file would load as a given object.
import { formOf } from '../../../engines/rpl/form';
import { peekIntoBytes } from '../../../engines/rpl/objects';
import { compile, NoRoom } from './compiler';
import { parseObjectFile } from './object-file';
import type { MemoryCopy } from './spare';

/** With no header, a text is read in the modes that texts are written in, and not in the calculator's. */
const USUAL_MODES = { angle: 'D', fractionMark: '.' } as const;

/** Text that does not compile is no object at all. Throws `NoRoom` if that cannot be told. */
export function holdsObject(bytes: Uint8Array, object: Uint8Array, copy: MemoryCopy, ignoresFormulas = false): boolean {
  const form = (nibbles: Uint8Array): string => formOf(nibbles, peekIntoBytes(copy.firmware), ignoresFormulas);
  try {
    const file = parseObjectFile(bytes);
    if ('object' in file) return form(file.object) === form(object);
    const { angle = USUAL_MODES.angle, fractionMark = USUAL_MODES.fractionMark } = file.source;
    return form(compile({ ...file.source, angle, fractionMark }, copy)) === form(object);
  } catch (error) {
    if (!(error instanceof SyntaxError) || error instanceof NoRoom) throw error;
    return false;
  }
}
