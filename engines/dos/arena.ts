// DOS's memory allocator: the chain of memory control blocks (MCBs), which programs can read and corrupt. An MCB is the
// paragraph before its block. It holds 'M', or 'Z' for the last; the owner's PSP, or 0 if the block is free; and the
// size in paragraphs. A block is named by the segment after its MCB. Left out: upper memory.
import { at, writeText, writeWords } from './bytes';
import type { Computer } from './computer';
import { Code, fail } from './errors';
import type { Memory } from './memory';

/** Some early programs misjudge more than 512 KB as very little, depending on where they load. They work from here. */
export const FIRST_MCB = 0x0168;
const END_OF_MEMORY = 0xa000;
/** The offsets in an MCB. */
const MCB = { signature: 0, owner: 1, size: 3, name: 8 } as const;
const SIGNATURE = { middle: 0x4d, last: 0x5a } as const;
const FREE = 0;
/** Walking the chain costs emulated time, so that a long chain cannot make a tick slow. */
const BYTES_CHARGED_PER_MCB = 128;
/** Allocation strategies, as function 58h sets them. 0 is first fit. */
const BEST_FIT = 1;
const LAST_FIT = 2;

interface Block {
  readonly segment: number;
  readonly owner: number;
  readonly size: number;
  readonly isLast: boolean;
}

export class Arena {
  readonly state = { strategy: 0 };
  private readonly memory: Memory;

  constructor(private readonly computer: Computer) {
    this.memory = computer.memory;
    this.writeMcb({ segment: FIRST_MCB + 1, owner: FREE, size: END_OF_MEMORY - FIRST_MCB - 1, isLast: true });
  }

  get largest(): number {
    return this.freeBlocks().reduce((most, { size }) => Math.max(most, size), 0);
  }

  allocate(size: number, owner: number): number {
    const { strategy } = this.state;
    const fitting = this.freeBlocks().filter((block) => block.size >= size);
    if ((strategy & 3) === BEST_FIT) fitting.sort((a, b) => a.size - b.size);
    const block = fitting.at(strategy & LAST_FIT ? -1 : 0) ?? fail(Code.NotEnoughMemory);
    const isFromTop = strategy & LAST_FIT && block.size > size;
    if (isFromTop) this.split(block, block.size - size - 1);
    const segment = isFromTop ? block.segment + block.size - size : block.segment;
    this.split({ ...this.readMcb(segment), owner }, size);
    return segment;
  }

  /** Gives the new size. Quirk: a block that cannot grow as asked is left as large as it can be. */
  resize(segment: number, size: number): number {
    const block = this.merged(this.readMcb(segment));
    this.split(block, Math.min(size, block.size));
    return Math.min(size, block.size);
  }

  free(segment: number): void {
    this.setOwner(segment, FREE);
  }

  setOwner(segment: number, owner: number): void {
    this.writeMcb({ ...this.readMcb(segment, Code.InvalidBlock), owner });
  }

  setName(segment: number, name: string): void {
    writeText(this.memory, at(segment - 1, MCB.name), name.padEnd(8, '\0'));
  }

  freeAllOf(owner: number): void {
    for (const block of this.blocks()) if (block.owner === owner) this.free(block.segment);
  }

  private readMcb(segment: number, error: Code = Code.McbDestroyed): Block {
    const { memory } = this;
    const mcb = at(segment - 1);
    const signature = memory.byte(mcb + MCB.signature);
    const owner = memory.word(mcb + MCB.owner);
    const size = memory.word(mcb + MCB.size);
    if ((signature !== SIGNATURE.middle && signature !== SIGNATURE.last) || segment + size > 0xffff) fail(error);
    return { segment, owner, size, isLast: signature === SIGNATURE.last };
  }

  private after({ segment, size, isLast }: Block): Block | undefined {
    this.computer.charge(BYTES_CHARGED_PER_MCB);
    return isLast ? undefined : this.readMcb(segment + size + 1);
  }

  /** Walks the MCB chain, and merges adjacent free blocks as it goes. */
  private *blocks(): Generator<Block> {
    for (let block: Block | undefined = this.readMcb(FIRST_MCB + 1); block; block = this.after(block)) {
      if (block.owner === FREE) block = this.merged(block);
      yield block;
    }
  }

  private freeBlocks(): Block[] {
    return [...this.blocks()].filter(({ owner }) => owner === FREE);
  }

  /** Merges a block with the free blocks that follow it. */
  private merged(first: Block): Block {
    let block = first;
    for (let next = this.after(block); next?.owner === FREE; next = this.after(block))
      block = { ...block, size: block.size + 1 + next.size, isLast: next.isLast };
    this.writeMcb(block);
    return block;
  }

  /** Shrinks a block to `size`, and makes a free block of the rest. */
  private split(block: Block, size: number): void {
    const hasRest = size < block.size;
    if (hasRest)
      this.writeMcb({ ...block, segment: block.segment + size + 1, owner: FREE, size: block.size - size - 1 });
    this.writeMcb({ ...block, size, isLast: block.isLast && !hasRest });
  }

  private writeMcb({ segment, owner, size, isLast }: Block): void {
    this.memory.setByte(at(segment - 1, MCB.signature), isLast ? SIGNATURE.last : SIGNATURE.middle);
    writeWords(this.memory, at(segment - 1, MCB.owner), owner, size);
  }
}
