// Shows how two files differ: text by its lines, and anything else by its bytes.
import { hex } from '../../hardware/pc/i8086/memory';
import { counted } from '../../hardware/rig/text';

const MOST_SHOWN = 8;
const WIDEST = 100;
const BYTES_SHOWN = 16;
/** The control codes of text: the bell, backspace, tab, the ends of lines and pages, Ctrl-Z and escape. */
const TEXT_CONTROLS: readonly number[] = [7, 8, 9, 10, 12, 13, 26, 27];

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

function firstDifference<T>(one: ArrayLike<T>, other: ArrayLike<T>): number {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return at;
}

/** Lines are quoted, so that their endings show, and a long one is cut to the part from `column`. */
function listed(label: string, lines: readonly string[], first: number, column: number): string[] {
  const shown = lines.slice(0, MOST_SHOWN).map((line, at) => {
    const start = at === 0 && line.length > WIDEST ? Math.max(0, column - WIDEST / 2) : 0;
    const part = JSON.stringify(line.slice(start, start + WIDEST));
    return `${label} line ${first + at + 1}: ${start > 0 ? '...' : ''}${part}${line.length > start + WIDEST ? '...' : ''}`;
  });
  return lines.length > MOST_SHOWN ? [...shown, `${label} and ${lines.length - MOST_SHOWN} more`] : shown;
}

/** The lines between those that the two share at the start and at the end. */
export function differingLines(expected: string, actual: string): string[] {
  const [wanted, found] = [linesOf(expected), linesOf(actual)];
  const first = firstDifference(wanted, found);
  const shared = firstDifference(wanted.slice(first).reverse(), found.slice(first).reverse());
  const column = firstDifference(wanted[first] ?? '', found[first] ?? '');
  const middleOf = (lines: string[]): string[] => lines.slice(first, lines.length - shared);
  return [
    ...listed('expected', middleOf(wanted), first, column),
    ...listed('actual  ', middleOf(found), first, column),
  ];
}

export const isBinary = (bytes: Uint8Array): boolean =>
  bytes.some((byte) => byte < 0x20 && !TEXT_CONTROLS.includes(byte));

/** The first offset that differs, and for each file its length and its bytes from there. */
export function differingBytes(one: Uint8Array, other: Uint8Array, labels = ['expected', 'actual  ']): string[] {
  const offset = firstDifference(one, other);
  const sides = [one, other].map((bytes, side) => {
    const shown = Array.from(bytes.subarray(offset, offset + BYTES_SHOWN), (byte) => hex(byte)).join(' ');
    const more = bytes.length > offset + BYTES_SHOWN ? ' ...' : '';
    return `${labels[side]} ${counted(bytes.length, 'byte')}: ${shown || 'it ends there'}${more}`;
  });
  return [`from offset ${offset} (0x${hex(offset)}):`, ...sides];
}
