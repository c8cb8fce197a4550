// The drive as a FAT16 disk of its size would describe itself: the BIOS parameter block (BPB), and the drive parameter
// block (DPB) that DOS works out from that.
import { wordsOf, writeWords } from './bytes';
import { CLUSTER_BYTES, CLUSTERS, SECTOR_BYTES } from './drive';
import type { Memory } from './memory';

export const SECTORS_A_CLUSTER: number = CLUSTER_BYTES / SECTOR_BYTES;
const ENTRY_BYTES = 32;
const ROOT_ENTRIES = 512;
const RESERVED_SECTORS = 1;
const FATS = 2;
/** A FAT has a word for each cluster, after two that are reserved. */
const SECTORS_A_FAT: number = Math.ceil((2 * (CLUSTERS + 2)) / SECTOR_BYTES);
const SECTORS: number =
  RESERVED_SECTORS + FATS * SECTORS_A_FAT + (ENTRY_BYTES * ROOT_ENTRIES) / SECTOR_BYTES + SECTORS_A_CLUSTER * CLUSTERS;
const FIXED_DISK = 0xf8;
const SECTORS_A_TRACK = 32;
const HEADS = 8;
export const CYLINDERS: number = Math.ceil(SECTORS / SECTORS_A_TRACK / HEADS);

// biome-ignore format: in order
const BPB = {
  sectorBytes: 0, sectorsACluster: 2, reservedSectors: 3, fats: 5, rootEntries: 6, sectors: 8, media: 0x0a,
  sectorsAFat: 0x0b, hugeSectors: 0x15,
} as const;
// biome-ignore format: in order
export const DPB = {
  drive: 0, sectorBytes: 2, driver: 0x13, media: 0x17, next: 0x19,
  nextFree: 0x1d, freeClusters: 0x1f,
} as const;

export const DRIVE_BPB: Uint8Array = Uint8Array.of(
  ...wordsOf(SECTOR_BYTES),
  SECTORS_A_CLUSTER,
  ...wordsOf(RESERVED_SECTORS),
  FATS,
  ...wordsOf(ROOT_ENTRIES, 0),
  FIXED_DISK,
  ...wordsOf(SECTORS_A_FAT, SECTORS_A_TRACK, HEADS, 0, 0, SECTORS, SECTORS >> 16),
);

/** Fills in the fields of a DPB that follow from a BPB. */
export function writeDpb(memory: Memory, address: number, bpb: Uint8Array): void {
  const word = (offset: number): number => bpb[offset] + 0x100 * bpb[offset + 1];
  const shift = 31 - Math.clz32(bpb[BPB.sectorsACluster] & -bpb[BPB.sectorsACluster]);
  const rootStart = word(BPB.reservedSectors) + bpb[BPB.fats] * word(BPB.sectorsAFat);
  const dataStart = rootStart + Math.ceil((ENTRY_BYTES * word(BPB.rootEntries)) / word(BPB.sectorBytes));
  const sectors = word(BPB.sectors) || word(BPB.hugeSectors) + 0x10000 * word(BPB.hugeSectors + 2);
  const lastCluster = ((sectors - dataStart) >>> shift) + 1;
  const fields = Uint8Array.of(
    ...wordsOf(word(BPB.sectorBytes)),
    bpb[BPB.sectorsACluster] - 1,
    shift,
    ...wordsOf(word(BPB.reservedSectors)),
    bpb[BPB.fats],
    ...wordsOf(word(BPB.rootEntries), dataStart, lastCluster, word(BPB.sectorsAFat), rootStart),
  );
  memory.write(address + DPB.sectorBytes, fields);
  memory.setByte(address + DPB.media, bpb[BPB.media]);
  writeWords(memory, address + DPB.nextFree, 0, 0xffff);
}
