// Keeps the quick core's view of memory true: where each page leads, and which decoded instructions still stand.

import { Chip, Module, memoryAt, moduleOf, sharesPageWithIo } from '../chip/controller';
import { ADDRESS_MASK, ADDRESSES, PAGE_COUNT, PAGE_NIBBLES, PAGE_SHIFT, RAM_NIBBLES } from '../chip/state';
import { placeOf } from '../chip/storage';
import { Routine } from '../chip/terms';
import { MAPPED_MODULES, PAGE_BYTES, PAGES, SLOT_BYTES, WATCH_SHIFT, WATCHED, WATCHED_BYTES } from './layout';
import { slotAt } from './slot';

const LONGEST_ACCESS: u32 = 16;
const LONGEST_INSTRUCTION: u32 = 16;

@unmanaged
export class Page {
  /** From an address to its place in storage. */
  offset!: u32;
  /** An access that starts below its limit meets nothing but consecutive places in storage. */
  readLimit!: u32;
  writeLimit!: u32;
  chip!: Chip;
  /** The addresses that may have been decoded. */
  codeStart!: u32;
  codeEnd!: u32;
  isTranslated!: u32;
}

/** Not part of the machine's state: it describes the cache. */
let hasCodeInRam = false;

export function pageOf(address: u32): Page {
  return changetype<Page>(PAGES + (address >> PAGE_SHIFT) * PAGE_BYTES);
}

function forgetPage(page: Page): void {
  memory.fill(changetype<usize>(slotAt(page.codeStart)), 0, (page.codeEnd - page.codeStart) * SLOT_BYTES);
  page.codeStart = 0;
  page.codeEnd = 0;
  page.isTranslated = 0;
}

export function forgetAllCode(): void {
  for (let index: u32 = 0; index < PAGE_COUNT; index++) forgetPage(pageOf(index << PAGE_SHIFT));
}

/** For when RAM may have been changed from outside. */
export function forgetCodeInRam(): void {
  if (!hasCodeInRam) return;
  for (let start: u32 = 0; start < ADDRESSES; start += PAGE_NIBBLES) {
    if (pageOf(start).chip === Chip.Ram) forgetPage(pageOf(start));
  }
  memory.fill(WATCHED, 0, WATCHED_BYTES);
  hasCodeInRam = false;
}

/** Only a page that now leads somewhere else loses its code. The page after it must have been mapped already. */
function mapPage(start: u32): void {
  const end = start + PAGE_NIBBLES;
  const page = pageOf(start);
  const chip = memoryAt(start);
  // Translated code jumps from page to page without looking, so it stands or falls as a whole.
  if (chip !== page.chip && page.isTranslated !== 0) forgetAllCode();
  if (chip !== page.chip) forgetPage(page);
  page.chip = chip;
  page.offset = placeOf(chip, start) - start;
  const next = pageOf(end & ADDRESS_MASK);
  const runsOn = end < ADDRESSES && next.chip === chip && next.offset === page.offset && !sharesPageWithIo(end);
  page.readLimit = sharesPageWithIo(start) ? 0 : end - (runsOn ? 0 : LONGEST_ACCESS);
  page.writeLimit = chip === Chip.Ram ? page.readLimit : 0;
}

/** With the page before, whose limits depend on what follows it. */
export function mapPages(start: u32, end: u32): void {
  if (end === start) return;
  const first = max(i32(start >> PAGE_SHIFT) - 1, 0);
  for (let index = i32((end - 1) >> PAGE_SHIFT); index >= first; index--) mapPage(index << PAGE_SHIFT);
}

/** The firmware moves its RAM to and fro all the time, so only what a changed module covered, or covers, is redone. */
export function remap(): void {
  for (let chip = Chip.Io; chip < Chip.Firmware; chip++) {
    const now = moduleOf(chip);
    const before = moduleOf(chip, MAPPED_MODULES);
    if (now.stage === before.stage && now.mask === before.mask && now.base === before.base) continue;
    mapPages(before.start, before.end);
    mapPages(now.start, now.end);
    memory.copy(changetype<usize>(before), changetype<usize>(now), offsetof<Module>());
  }
}

function watchOf(address: u32): usize {
  return (address & (RAM_NIBBLES - 1)) >> WATCH_SHIFT;
}

/** Whether a write that starts here might change decoded code. */
export function isWatched(address: u32): bool {
  return load<bool>(watchOf(address), WATCHED);
}

/** The instruction must lie within one page. */
export function noteCode(address: u32): void {
  const page = pageOf(address);
  page.codeStart = page.codeEnd === 0 ? address : min(page.codeStart, address);
  page.codeEnd = max(page.codeEnd, address + 1);
  if (page.chip !== Chip.Ram) return;
  hasCodeInRam = true;
  store<bool>(watchOf(address - LONGEST_ACCESS), true, WATCHED);
  store<bool>(watchOf(address + LONGEST_INSTRUCTION), true, WATCHED);
}

/** A nibble of RAM has been written. It may show at several addresses, since a module can be larger than its chip. */
export function forgetCodeOver(address: u32): void {
  if (!isWatched(address)) return;
  for (let alias = address & (RAM_NIBBLES - 1); alias < ADDRESSES; alias += RAM_NIBBLES) {
    const page = pageOf(alias);
    if (page.chip !== Chip.Ram) continue;
    const end = min(alias + 1, page.codeEnd);
    for (let at = max(alias + 1, page.codeStart + LONGEST_INSTRUCTION) - LONGEST_INSTRUCTION; at < end; at++)
      slotAt(at).routine = u8(Routine.Undecoded);
  }
}
