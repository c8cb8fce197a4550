// Shows how two files differ: text by its lines, and anything else by its bytes.
import type { DifferingLine } from './differences';
import { differingLines, firstDifference } from './differences';
import { counted, hex } from './text';

const MOST_SHOWN = 8;
const WIDEST = 100;
const BYTES_SHOWN = 16;
/** The control codes of text: the bell, backspace, tab, the ends of lines and pages, Ctrl-Z and escape. */
const TEXT_CONTROLS: readonly number[] = [7, 8, 9, 10, 12, 13, 26, 27];

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Lines are quoted, so that their endings show, and a long first one is cut to the part around `column`. */
function listed(label: string, lines: readonly DifferingLine[], column: number): string[] {
  const shown = lines.slice(0, MOST_SHOWN).map(({ index, text }, at) => {
    const start = at === 0 && text.length > WIDEST ? Math.max(0, column - WIDEST / 2) : 0;
    const part = JSON.stringify(text.slice(start, start + WIDEST));
    return `${label} line ${index + 1}: ${start > 0 ? '...' : ''}${part}${text.length > start + WIDEST ? '...' : ''}`;
  });
  return lines.length > MOST_SHOWN ? [...shown, `${label} and ${lines.length - MOST_SHOWN} more`] : shown;
}

export function textDifference(expected: string, actual: string): string[] {
  const lines = differingLines(linesOf(expected), linesOf(actual));
  const wanted = lines.filter(({ side }) => side === 0);
  const found = lines.filter(({ side }) => side === 1);
  const column = firstDifference(wanted[0]?.text ?? '', found[0]?.text ?? '');
  return [...listed('expected', wanted, column), ...listed('actual  ', found, column)];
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
