// Keeps the quick core's view of memory true: where each page leads, and which decoded instructions still stand.

import { Module, moduleOf, sharesPageWithIo } from '../chip/controller';
import { ADDRESS_MASK, ADDRESSES, cpu, PAGE_COUNT, PAGE_NIBBLES, PAGE_SHIFT, wiring } from '../chip/state';
import { isDa19Set, placeAt, storageOf, UPPER_HALF } from '../chip/storage';
import { Chip, Routine, Storage } from '../chip/terms';
import { MAPPED_MODULES, PAGE_BYTES, PAGES, SLOT_BYTES, WATCH_SHIFT, WATCHED } from './layout';
import { slotAt } from './slot';

const LONGEST_ACCESS: u32 = 16;
const LONGEST_INSTRUCTION: u32 = 16;
/** In nibbles. Any two addresses of one nibble are a multiple of this apart. */
const SMALLEST_CHIP: u32 = 0x10000;

@unmanaged
export class Page {
  /** From an address to its place in storage. */
  offset!: u32;
  /** An access that starts below its limit meets nothing but consecutive places in storage. */
  readLimit!: u32;
  writeLimit!: u32;
  storage!: Storage;
  /** The addresses that may have been decoded. */
  codeStart!: u32;
  codeEnd!: u32;
  /** Whether code on other pages takes it for granted: translated code, or an instruction that ends on it. */
  isReliedOn!: u32;
}

// Not part of the machine's state: they describe the cache.
let mappedDa19: bool = false;
let mappedLatch: u32 = 0;
/** The stretches that may be watched. */
let watchStart: u32 = 0;
let watchEnd: u32 = 0;

export function pageOf(address: u32): Page {
  return changetype<Page>(PAGES + (address >> PAGE_SHIFT) * PAGE_BYTES);
}

export function placeFor(address: u32): u32 {
  return address + pageOf(address).offset;
}

/** Whether it is firmware that is hardly ever mapped away. */
export function isSteady(address: u32): bool {
  return address < wiring.steadyFirmwareEnd && pageOf(address).storage === Storage.Firmware;
}

function forgetPage(page: Page): void {
  page.isReliedOn = 0;
  if (page.codeEnd === 0) return;
  memory.fill(changetype<usize>(slotAt(page.codeStart)), 0, (page.codeEnd - page.codeStart) * SLOT_BYTES);
  page.codeStart = 0;
  page.codeEnd = 0;
}

export function forgetAllCode(): void {
  for (let index: u32 = 0; index < PAGE_COUNT; index++) forgetPage(pageOf(index << PAGE_SHIFT));
}

/** For when RAM may have been changed from outside. */
export function forgetCodeInRam(): void {
  if (watchEnd === 0) return;
  for (let start: u32 = 0; start < ADDRESSES; start += PAGE_NIBBLES) {
    if (pageOf(start).storage === Storage.Ram) forgetPage(pageOf(start));
  }
  memory.fill(WATCHED + watchStart, 0, watchEnd - watchStart);
  watchEnd = 0;
}

/** Only a page that now leads somewhere else loses its code. The page after it must have been mapped already. */
function mapPage(start: u32): void {
  const end = start + PAGE_NIBBLES;
  const page = pageOf(start);
  const place = placeAt(start);
  if (place - start !== page.offset) {
    if (page.isReliedOn !== 0) forgetAllCode();
    forgetPage(page);
  }
  page.offset = place - start;
  page.storage = storageOf(place);
  const next = pageOf(end & ADDRESS_MASK);
  const runsOn = end < ADDRESSES && next.storage === page.storage && next.offset === page.offset;
  const isPlain = page.storage !== Storage.Nothing && !sharesPageWithIo(start);
  page.readLimit = isPlain ? end - (runsOn && !sharesPageWithIo(end) ? 0 : LONGEST_ACCESS) : 0;
  page.writeLimit = page.storage === Storage.Ram ? page.readLimit : 0;
}

/** With the page before, whose limits depend on what follows it. */
export function mapPages(start: u32, end: u32): void {
  if (end === start) return;
  const first = max(i32(start >> PAGE_SHIFT) - 1, 0);
  for (let index = i32((end - 1) >> PAGE_SHIFT); index >= first; index--) mapPage(index << PAGE_SHIFT);
}

/** The firmware moves its RAM to and fro all the time, so only what a change covered, or covers, is redone. */
export function remap(): void {
  for (let chip = Chip.Io; chip < Chip.Firmware; chip++) {
    const now = moduleOf(chip);
    const before = moduleOf(chip, MAPPED_MODULES);
    if (now.stage === before.stage && now.mask === before.mask && now.base === before.base) continue;
    mapPages(before.start, before.end);
    mapPages(now.start, now.end);
    memory.copy(changetype<usize>(before), changetype<usize>(now), offsetof<Module>());
  }
  const hasDa19Changed = isDa19Set() !== mappedDa19;
  if (hasDa19Changed) mapPages(UPPER_HALF, ADDRESSES);
  if (hasDa19Changed || cpu.latch !== mappedLatch) mapPages(moduleOf(wiring.port2).start, moduleOf(wiring.port2).end);
  mappedDa19 = isDa19Set();
  mappedLatch = cpu.latch;
}

/** Whether a write that starts at this place might change decoded code. */
export function isWatched(place: u32): bool {
  return load<bool>(place >> WATCH_SHIFT, WATCHED);
}

function watch(place: u32): void {
  const stretch = place >> WATCH_SHIFT;
  store<bool>(stretch, true, WATCHED);
  watchStart = watchEnd === 0 ? stretch : min(watchStart, stretch);
  watchEnd = max(watchEnd, stretch + 1);
}

/** In RAM, the instruction must lie within one page. */
export function noteCode(address: u32): void {
  const page = pageOf(address);
  page.codeStart = page.codeEnd === 0 ? address : min(page.codeStart, address);
  page.codeEnd = max(page.codeEnd, address + 1);
  if (page.storage !== Storage.Ram) return;
  watch(placeFor(address) - LONGEST_ACCESS);
  watch(placeFor(address) + LONGEST_INSTRUCTION);
}

/** A nibble of RAM has been written. It may show at several addresses, since a module can be larger than its chip. */
export function forgetCodeOver(address: u32, place: u32): void {
  if (!isWatched(place)) return;
  for (let alias = address & (SMALLEST_CHIP - 1); alias < ADDRESSES; alias += SMALLEST_CHIP) {
    if (placeFor(alias) !== place) continue;
    const page = pageOf(alias);
    const end = min(alias + 1, page.codeEnd);
    for (let at = max(alias + 1, page.codeStart + LONGEST_INSTRUCTION) - LONGEST_INSTRUCTION; at < end; at++)
      slotAt(at).routine = u8(Routine.Undecoded);
  }
}
