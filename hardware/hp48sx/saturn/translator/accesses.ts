// Memory as translated code reaches it: through the quick core's table of pages, and declining whatever that would.
import { RECORDS } from '#kernels/saturn';
import { type Code, when } from '../../../rig/wasm/code';
import {
  add,
  and,
  atMost,
  get,
  load,
  multiply,
  narrow,
  not,
  or,
  set,
  shiftLeft,
  shiftRight,
  store,
  subtract,
  type Value,
  xor,
} from '../../../rig/wasm/i64';
import { CRC_POLYNOMIAL } from '../kernel/chip/terms';
import { help, LOCAL, type Locals, MASK_A, WORD_BYTES } from './locals';
import type { Span } from './spans';

const ADDRESS_NIBBLES = 5;
const PLACE: Value = get(LOCAL.other);
const BYTE: Value = shiftRight(PLACE, 1);
const SHIFT: Value = shiftLeft(and(PLACE, 1), 2);
const RESULT: Value = get(LOCAL.result);

/** One read or write. What is read is left in the local `result`. */
export class Access {
  constructor(
    private readonly cpu: Locals,
    private readonly address: Value,
    private readonly decline: Code,
  ) {}

  readAddress(): Code {
    return [
      this.findPlace('readLimit'),
      set(LOCAL.result, and(shiftRight(load(WORD_BYTES, 0, BYTE), SHIFT), MASK_A)),
      this.updateCrc(ADDRESS_NIBBLES),
    ];
  }

  writeAddress(value: Value): Code {
    const others = and(load(WORD_BYTES, 0, BYTE), not(shiftLeft(MASK_A, SHIFT)));
    return [this.findWritablePlace(), store(WORD_BYTES, 0, or(others, shiftLeft(and(value, MASK_A), SHIFT)), BYTE)];
  }

  /** Nibbles beyond the width come too. */
  read({ width, fixedWidth }: Span): Code {
    const found = this.findPlace('readLimit');
    if (!fixedWidth) return [found, set(LOCAL.result, help('readPlace', narrow(PLACE), narrow(width)))];
    // From an odd place, the sixteenth nibble is in a ninth byte. It is shifted in two steps, since one of 64 does nothing.
    const sixteenth = fixedWidth === 16 ? [shiftLeft(load(1, 8, BYTE), 4, subtract(60, SHIFT))] : [];
    return [
      found,
      set(LOCAL.result, or(shiftRight(load(8, 0, BYTE), SHIFT), ...sixteenth)),
      this.updateCrc(fixedWidth),
    ];
  }

  write(width: Value, value: Value): Code {
    return [this.findWritablePlace(), help<'nothing'>('writePlace', narrow(PLACE), narrow(width), value)];
  }

  /** For so many nibbles of the result: five at a time, then two, and then one, as the quick core does. */
  private updateCrc(width: number): Code {
    const { cpu } = this;
    const { CRC_LOW, CRC_HIGH, CRC_BYTE, CRC_SLICE_BITS } = cpu.kernel;
    const crc = get(LOCAL.one);
    const lookUp = (table: number, slice: Value): Value => load(2, table, shiftLeft(slice, 1));
    const low = lookUp(CRC_LOW.value, and(crc, 2 ** CRC_SLICE_BITS.value - 1));
    const high = lookUp(CRC_HIGH.value, shiftRight(crc, CRC_SLICE_BITS.value));
    const steps: readonly [number, Value][] = [
      [ADDRESS_NIBBLES, xor(low, high)],
      [2, xor(shiftRight(crc, 8), lookUp(CRC_BYTE.value, and(crc, 0xff)))],
      [1, xor(shiftRight(crc, 4), multiply(and(crc, 0xf), CRC_POLYNOMIAL))],
    ];
    // Never in a local of its own, since `readPlace` changes it too.
    const home = cpu.addressOf('crc');
    const code = [set(LOCAL.one, load(WORD_BYTES, home))];
    let done = 0;
    for (const [nibbles, next] of steps) {
      for (; done + nibbles <= width; done += nibbles) {
        const part = and(shiftRight(RESULT, 4 * done), 16 ** nibbles - 1);
        code.push(set(LOCAL.one, xor(crc, part)), set(LOCAL.one, next));
      }
    }
    return [code, store(WORD_BYTES, home, crc)];
  }

  private findWritablePlace(): Code {
    const { WATCHED, WATCH_SHIFT } = this.cpu.kernel;
    const isWatched = narrow(load(1, WATCHED.value, shiftRight(PLACE, WATCH_SHIFT.value)));
    return [this.findPlace('writeLimit'), when(isWatched, this.decline)];
  }

  /** Only the low 32 bits of the place count. */
  private findPlace(limit: 'readLimit' | 'writeLimit'): Code {
    const { address, cpu } = this;
    const { PAGE_SHIFT, PAGE_BYTES, pageOf } = cpu.kernel;
    const ofPage = (name: (typeof RECORDS.Page)[number]): Value =>
      load(WORD_BYTES, pageOf(0) + WORD_BYTES * RECORDS.Page.indexOf(name), get(LOCAL.one));
    return [
      set(LOCAL.one, multiply(shiftRight(address, PAGE_SHIFT.value), PAGE_BYTES.value)),
      when(atMost(ofPage(limit), address), this.decline),
      set(LOCAL.other, and(add(address, ofPage('offset')), 0xffffffff)),
    ];
  }
}
