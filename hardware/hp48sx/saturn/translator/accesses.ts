// Memory as translated code reaches it: through the quick core's table of pages, and declining whatever that would. Addresses
// are worked out in 32 bits, since V8 spends an instruction on narrowing each one of 64.
import { RECORDS } from '#kernels/saturn';
import { type Code, when } from '../../../rig/wasm/code';
import {
  add,
  and,
  below,
  isZero,
  load,
  multiply,
  shiftLeft,
  shiftRightUnsigned as shiftRight,
  store,
  type Value as Word,
  xor,
} from '../../../rig/wasm/i32';
import * as i64 from '../../../rig/wasm/i64';
import { narrow, type Value, widen } from '../../../rig/wasm/i64';
import { CRC_POLYNOMIAL } from '../kernel/chip/terms';
import { help, LOCAL, type Locals, WORD_BYTES } from './locals';
import type { Span } from './spans';

const ADDRESS_NIBBLES = 5;
const ADDRESS_MASK = 0xfffff;
const wordIn = (local: number): Word => narrow(i64.get(local));
const setWord = (local: number, word: Word): Code => i64.set(local, widen(word));
const PLACE: Word = wordIn(LOCAL.other);
const BYTE: Word = shiftRight(PLACE, 1);
const SHIFT: Word = shiftLeft(and(PLACE, 1), 2);

/** One read or write. What is read is left in the local `result`. */
export class Access {
  private readonly address: Word;

  constructor(
    private readonly cpu: Locals,
    address: Value,
    private readonly decline: Code,
  ) {
    this.address = narrow(address);
  }

  readAddress(): Code {
    return [
      this.findPlace('readLimit'),
      setWord(LOCAL.result, and(shiftRight(load(WORD_BYTES, 0, BYTE), SHIFT), ADDRESS_MASK)),
      this.updateCrc(ADDRESS_NIBBLES, () => wordIn(LOCAL.result)),
    ];
  }

  writeAddress(value: Value): Code {
    const old = wordIn(LOCAL.one);
    const differing = and(xor(shiftRight(old, SHIFT), narrow(value)), ADDRESS_MASK);
    return [
      this.findWritablePlace(),
      setWord(LOCAL.one, load(WORD_BYTES, 0, BYTE)),
      store(WORD_BYTES, 0, xor(old, shiftLeft(differing, SHIFT)), BYTE),
    ];
  }

  /** Nibbles beyond the width come too. */
  read({ width, fixedWidth }: Span): Code {
    const found = this.findPlace('readLimit');
    if (!fixedWidth) return [found, i64.set(LOCAL.result, help('readPlace', PLACE, narrow(width)))];
    const [byte, shift] = [widen(BYTE), widen(SHIFT)];
    // From an odd place, the sixteenth nibble is in a ninth byte. It is shifted in two steps, since one of 64 does nothing.
    const sixteenth = fixedWidth === 16 ? [i64.shiftLeft(i64.load(1, 8, byte), 4, i64.subtract(60, shift))] : [];
    const partAt = (from: number, nibbles: number): Word =>
      and(narrow(i64.shiftRight(i64.get(LOCAL.result), 4 * from)), 16 ** nibbles - 1);
    return [
      found,
      i64.set(LOCAL.result, i64.or(i64.shiftRight(i64.load(8, 0, byte), shift), ...sixteenth)),
      this.updateCrc(fixedWidth, partAt),
    ];
  }

  write(width: Value, value: Value): Code {
    return [this.findWritablePlace(), help<'nothing'>('writePlace', PLACE, narrow(width), value)];
  }

  /** For so many nibbles: five at a time, then two, and then one, as the quick core does. */
  private updateCrc(width: number, partAt: (from: number, nibbles: number) => Word): Code {
    const { cpu } = this;
    const { CRC_LOW, CRC_HIGH, CRC_BYTE, CRC_SLICE_BITS } = cpu.kernel;
    const crc = wordIn(LOCAL.one);
    const lookUp = (table: number, slice: Word): Word => load(2, table, shiftLeft(slice, 1));
    const low = lookUp(CRC_LOW.value, and(crc, 2 ** CRC_SLICE_BITS.value - 1));
    const high = lookUp(CRC_HIGH.value, shiftRight(crc, CRC_SLICE_BITS.value));
    const steps: readonly [number, Word][] = [
      [ADDRESS_NIBBLES, xor(low, high)],
      [2, xor(shiftRight(crc, 8), lookUp(CRC_BYTE.value, and(crc, 0xff)))],
      [1, xor(shiftRight(crc, 4), multiply(and(crc, 0xf), CRC_POLYNOMIAL))],
    ];
    // Never in a local of its own, since `readPlace` changes it too.
    const home = cpu.addressOf('crc');
    const code = [setWord(LOCAL.one, load(WORD_BYTES, home))];
    let done = 0;
    for (const [nibbles, next] of steps) {
      for (; done + nibbles <= width; done += nibbles)
        code.push(setWord(LOCAL.one, xor(crc, partAt(done, nibbles))), setWord(LOCAL.one, next));
    }
    return [code, store(WORD_BYTES, home, crc)];
  }

  private findWritablePlace(): Code {
    const { WATCHED, WATCH_SHIFT } = this.cpu.kernel;
    return [
      this.findPlace('writeLimit'),
      when(load(1, WATCHED.value, shiftRight(PLACE, WATCH_SHIFT.value)), this.decline),
    ];
  }

  private findPlace(limit: 'readLimit' | 'writeLimit'): Code {
    const { address, cpu } = this;
    const { PAGE_SHIFT, PAGE_BYTES, pageOf } = cpu.kernel;
    const page = multiply(shiftRight(address, PAGE_SHIFT.value), PAGE_BYTES.value);
    const ofPage = (name: (typeof RECORDS.Page)[number]): Word =>
      load(WORD_BYTES, pageOf(0) + WORD_BYTES * RECORDS.Page.indexOf(name), page);
    return [
      when(isZero(below(address, ofPage(limit))), this.decline),
      setWord(LOCAL.other, add(address, ofPage('offset'))),
    ];
  }
}
