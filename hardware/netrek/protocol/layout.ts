// The shape of a Netrek packet: a type byte, which fixes the size, and big-endian fields at fixed offsets.
// Bytes travel as text, one character a byte, as they do elsewhere in the rig.

const WIDTHS = { byte: 1, signedByte: 1, short: 2, long: 4 } as const;

/** An offset from the type byte, and what is there: an integer, or that many bytes of text. Gaps are zeros. */
type Field = readonly [offset: number, kind: keyof typeof WIDTHS | number];

export interface Layout {
  readonly type: number;
  readonly size: number;
  readonly fields: Readonly<Record<string, Field>>;
}

export type ValuesOf<L extends Layout> = {
  readonly [Name in keyof L['fields']]: L['fields'][Name][1] extends number ? string : number;
};

/** Clients draw Latin-1, and would take a control character for more than text. */
function drawable(text: string): string {
  return text.replace(/[^ -~\xa0-\xff]/gu, '?');
}

/** Text is cut so that its terminating zero always fits. */
export function pack({ type, size, fields }: Layout, values: Readonly<Record<string, unknown>>): string {
  const bytes = new Array<number>(size).fill(0);
  bytes[0] = type;
  for (const name in fields) {
    const [offset, kind] = fields[name];
    if (typeof kind === 'number') {
      const text = drawable(values[name] as string).slice(0, kind - 1);
      for (let at = 0; at < text.length; at++) bytes[offset + at] = text.charCodeAt(at);
    } else {
      let value = values[name] as number;
      for (let at = offset + WIDTHS[kind] - 1; at >= offset; at--, value >>= 8) bytes[at] = value & 0xff;
    }
  }
  return String.fromCharCode(...bytes);
}

function readField(packet: string, [offset, kind]: Field): string | number {
  // A client need not terminate its text.
  if (typeof kind === 'number') return drawable(packet.slice(offset, offset + kind).split('\0')[0]);
  let value = 0;
  for (let at = offset; at < offset + WIDTHS[kind]; at++) value = (value << 8) | packet.charCodeAt(at);
  return kind === 'signedByte' ? (value << 24) >> 24 : value;
}

export function unpack({ fields }: Layout, packet: string): Record<string, string | number> {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, readField(packet, field)]));
}
