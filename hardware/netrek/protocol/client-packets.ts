// What a Netrek client sends, and the reading of it from a stream that has no framing but the type byte.
import { type Layout, unpack, type ValuesOf } from './layout';

// biome-ignore format: a table, one packet a row
const LAYOUTS = {
  message: { type: 1, size: 84, fields: { group: [1, 'byte'], to: [2, 'byte'], text: [4, 80] } },
  speed: { type: 2, size: 4, fields: { warp: [1, 'signedByte'] } },
  course: { type: 3, size: 4, fields: { dir: [1, 'byte'] } },
  phaser: { type: 4, size: 4, fields: { dir: [1, 'byte'] } },
  plasma: { type: 5, size: 4, fields: { dir: [1, 'byte'] } },
  torp: { type: 6, size: 4, fields: { dir: [1, 'byte'] } },
  quit: { type: 7, size: 4, fields: {} },
  // The password and the local user's name follow. They are never read, so nothing can record or log them.
  login: { type: 8, size: 52, fields: { isQuery: [1, 'byte'], name: [4, 16] } },
  enter: { type: 9, size: 4, fields: { team: [1, 'byte'], kind: [2, 'byte'] } },
  shields: { type: 12, size: 4, fields: { isOn: [1, 'byte'] } },
  repair: { type: 13, size: 4, fields: { isOn: [1, 'byte'] } },
  orbit: { type: 14, size: 4, fields: { isOn: [1, 'byte'] } },
  lockplanet: { type: 15, size: 4, fields: { target: [1, 'byte'] } },
  lockship: { type: 16, size: 4, fields: { target: [1, 'byte'] } },
  cloak: { type: 19, size: 4, fields: { isOn: [1, 'byte'] } },
  det: { type: 20, size: 4, fields: {} },
  detown: { type: 21, size: 4, fields: { index: [2, 'short'] } },
  refit: { type: 23, size: 4, fields: { kind: [1, 'byte'] } },
  tractor: { type: 24, size: 4, fields: { isOn: [1, 'byte'], target: [2, 'byte'] } },
  pressor: { type: 25, size: 4, fields: { isOn: [1, 'byte'], target: [2, 'byte'] } },
  goodbye: { type: 29, size: 4, fields: {} },
  transport: { type: 35, size: 8, fields: { request: [1, 'byte'] } },
} as const satisfies Record<string, Layout>;

/** The sizes of the packets that mean nothing to hockey: the hello, armies, docking, options, pings and the like. */
// biome-ignore format: a table
const IGNORED: Readonly<Record<number, number>> = {
  10: 4, 11: 4, 17: 4, 18: 4, 22: 4, 26: 4, 27: 8, 28: 104, 30: 4, 31: 8, 32: 4, 33: 36, 36: 4, 42: 12, 43: 4, 44: 4, 60: 88,
};

type Layouts = typeof LAYOUTS;
export type ClientPacket =
  { [Is in keyof Layouts]: { readonly is: Is } & ValuesOf<Layouts[Is]> }[keyof Layouts] | { readonly is: 'ignored' };

export class PacketReader {
  private unread = '';

  /** The bytes that have come and have not been read. */
  get backlog(): number {
    return this.unread.length;
  }

  push(bytes: string): void {
    this.unread += bytes;
  }

  /** The next whole packet, if there is one. An unknown type is a `SyntaxError`, and nothing can be read past it. */
  next(): ClientPacket | undefined {
    if (this.unread === '') return undefined;
    const type = this.unread.charCodeAt(0);
    const is = (Object.keys(LAYOUTS) as (keyof Layouts)[]).find((name) => LAYOUTS[name].type === type);
    const size = is ? LAYOUTS[is].size : IGNORED[type];
    if (size === undefined) throw new SyntaxError(`unknown packet type ${type}`);
    if (this.unread.length < size) return undefined;
    const packet = is ? { is, ...unpack(LAYOUTS[is], this.unread) } : { is: 'ignored' };
    this.unread = this.unread.slice(size);
    return packet as ClientPacket;
  }
}
