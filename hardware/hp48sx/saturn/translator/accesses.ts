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
  type Value,
  xor,
} from '../../../rig/wasm/i64';
import { help, LOCAL, type Locals, MASK_A, WORD_BYTES } from './locals';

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
    const { cpu } = this;
    const { CRC_LOW, CRC_HIGH, CRC_SLICE_BITS } = cpu.kernel;
    // Never in a local, since `readPlace` changes it too.
    const crc = cpu.addressOf('crc');
    const mixed = get(LOCAL.one);
    const lookUp = (table: number, slice: Value): Value => load(2, table, shiftLeft(slice, 1));
    const low = lookUp(CRC_LOW.value, and(mixed, 2 ** CRC_SLICE_BITS.value - 1));
    const high = lookUp(CRC_HIGH.value, shiftRight(mixed, CRC_SLICE_BITS.value));
    return [
      this.findPlace('readLimit'),
      set(LOCAL.result, and(shiftRight(load(WORD_BYTES, 0, BYTE), SHIFT), MASK_A)),
      set(LOCAL.one, xor(load(WORD_BYTES, crc), RESULT)),
      store(WORD_BYTES, crc, xor(low, high)),
    ];
  }

  writeAddress(value: Value): Code {
    const others = and(load(WORD_BYTES, 0, BYTE), not(shiftLeft(MASK_A, SHIFT)));
    return [this.findWritablePlace(), store(WORD_BYTES, 0, or(others, shiftLeft(and(value, MASK_A), SHIFT)), BYTE)];
  }

  read(width: Value): Code {
    return [this.findPlace('readLimit'), set(LOCAL.result, help('readPlace', narrow(PLACE), narrow(width)))];
  }

  write(width: Value, value: Value): Code {
    return [this.findWritablePlace(), help<'nothing'>('writePlace', narrow(PLACE), narrow(width), value)];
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
