// The columns of a NASM listing:
//
//     19 00000012 BA[0000]            <1>  mov dx, text
//   line offset   bytes               level and source
import { ANY, type Fixup } from '../base/listing';
import { hex, Unusable } from '../base/text';

export interface Row {
  /** Its line in the listing. */
  readonly at: number;
  /** In most versions, the source's line. */
  readonly number: number;
  /** How deep it is in includes, macros and %rep. */
  readonly level: number;
  readonly text: string;
  offset?: number;
  /** The column of bytes, with those of its continuation lines. */
  field: string;
}

const NUMBER = /^ {0,5}(\d{1,9})(?: |$)/;
const BYTES = /^([\dA-F]{8}) ((?:<[a-z]{3,6}(?: [\dA-F]{1,16}h?)?>|[\dA-Fs?[\]()])*)(-?)/i;
const LEVEL = /^ ?<(\d{1,4})>/;
const MESSAGE = /^ {9}\*{10,20} +(\w*)/;
/** Columns count from the offset's. A level of two digits starts one earlier. */
const LEVEL_COLUMN = 28;

export const isNasmListing = (lines: readonly string[]): boolean =>
  lines.some((line) => /^[ \d]{5}\d [\dA-F]{8} [\dA-F?[(<]/i.test(line));

export function readRows(lines: readonly string[]): Row[] {
  const rows: Row[] = [];
  let isContinued = false;
  for (const [index, line] of lines.entries()) {
    const numbered = NUMBER.exec(line);
    if (!numbered || numbered[0].trimEnd().length < 6) continue;
    const rest = line.slice(numbered[0].length);
    const message = MESSAGE.exec(rest);
    if (message?.[1].toLowerCase() === 'error') throw new Unusable(index + 1, 'the assembler reported an error here');
    if (message) continue;
    const number = Number(numbered[1]);
    const bytes = BYTES.exec(rest);
    const right = rest.slice(Math.max(LEVEL_COLUMN, bytes?.[0].length ?? 0));
    const level = LEVEL.exec(right);
    const text = right.slice(level?.[0].length ?? 0).trim();
    const last = rows.at(-1);
    // Older versions put `<rep>` on a line of its own, and no hyphen before it.
    if (bytes && last?.offset !== undefined && (isContinued || text === '')) last.field += bytes[2];
    else {
      const offset = bytes ? hex(bytes[1]) : undefined;
      rows.push({ at: index + 1, number, level: Number(level?.[1] ?? 0), text, offset, field: bytes?.[2] ?? '' });
    }
    isContinued = bytes?.[3] === '-';
  }
  return rows;
}

export interface Field {
  readonly bytes: number[];
  readonly fixups: Fixup[];
  length: number;
  /** Older versions give no count for `<rept>` and `<incbin>`. */
  isOpenEnded: boolean;
}

const PART = /<(\w+) ?([\dA-F]*)h?>|[[(]([\dA-Fs]*)[\])]|[\dA-F?]{2}/gi;

export function readField(text: string): Field {
  const field: Field = { bytes: [], fixups: [], length: 0, isOpenEnded: false };
  for (const [part, tag, count, address] of text.matchAll(PART)) {
    if (tag === undefined) addBytes(field, part, address);
    else if (count === '') field.isOpenEnded = true;
    else if (tag.toLowerCase() === 'rep') field.length *= hex(count);
    else field.length += hex(count);
  }
  return field;
}

/** An address is in square brackets, or in round ones if it is relative. */
function addBytes(field: Field, part: string, address: string | undefined): void {
  const isKnownSoFar = field.bytes.length === field.length && !field.isOpenEnded;
  const count = address === undefined ? 1 : address.length >> 1;
  field.length += count;
  if (!isKnownSoFar) return;
  if (address === undefined) {
    field.bytes.push(part.includes('?') ? ANY : hex(part));
    return;
  }
  const index = field.bytes.length;
  if (/s/i.test(address)) field.fixups.push({ index, kind: 'segment', addend: 0 });
  else if (part[0] === '[' && count >= 2)
    field.fixups.push({ index, kind: 'offset', addend: hex(address.slice(2, 4) + address.slice(0, 2)) });
  for (let byte = 0; byte < count; byte++) field.bytes.push(ANY);
}
