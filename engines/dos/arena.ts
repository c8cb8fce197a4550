// Memory blocks. Each has a paragraph before it, which programs may read and spoil: M, or Z for the last; its owner's PSP,
// or 0; and its size in paragraphs. A block is known by the segment after that header.
import { at, writeText, writeWords } from './bytes';
import type { Computer, Memory } from './computer';
import { Code, fail } from './errors';

/** Some early programs mistake more than 512 KB for very little, at some addresses. This gives one at which they work. */
export const FIRST_HEADER = 0x0168;
const END_OF_MEMORY = 0xa000;
const MIDDLE = 0x4d;
const LAST = 0x5a;
const OWNER = 1;
const SIZE = 3;
const NAME = 8;
const FREE = 0;
/** A long chain takes the machine's time too, so a tick stays short. */
const BYTES_A_STEP = 128;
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
    this.store({ segment: FIRST_HEADER + 1, owner: FREE, size: END_OF_MEMORY - FIRST_HEADER - 1, isLast: true });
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
    if (isFromTop) this.cut(block, block.size - size - 1);
    const segment = isFromTop ? block.segment + block.size - size : block.segment;
    this.cut({ ...this.blockAt(segment), owner }, size);
    return segment;
  }

  /** Gives the size that it now has. Quirk: a block that cannot grow as asked is left as large as it can be. */
  resize(segment: number, size: number): number {
    const block = this.merged(this.blockAt(segment, Code.InvalidBlock));
    this.cut(block, Math.min(size, block.size));
    return Math.min(size, block.size);
  }

  free(segment: number): void {
    this.give(segment, FREE);
  }

  give(segment: number, owner: number): void {
    this.store({ ...this.blockAt(segment, Code.InvalidBlock), owner });
  }

  label(segment: number, name: string): void {
    writeText(this.memory, at(segment - 1, NAME), name.padEnd(8, '\0'));
  }

  freeAllOf(owner: number): void {
    for (const block of this.blocks()) if (block.owner === owner) this.free(block.segment);
  }

  private blockAt(segment: number, error: Code = Code.ArenaDestroyed): Block {
    const { memory } = this;
    const header = at(segment - 1);
    const kind = memory.byte(header);
    const owner = memory.word(header + OWNER);
    const size = memory.word(header + SIZE);
    if ((kind !== MIDDLE && kind !== LAST) || segment + size > 0xffff) fail(error);
    return { segment, owner, size, isLast: kind === LAST };
  }

  private after({ segment, size, isLast }: Block): Block | undefined {
    this.computer.charge(BYTES_A_STEP);
    return isLast ? undefined : this.blockAt(segment + size + 1);
  }

  /** Free neighbours are joined on the way. */
  private *blocks(): Generator<Block> {
    for (let block: Block | undefined = this.blockAt(FIRST_HEADER + 1); block; block = this.after(block)) {
      if (block.owner === FREE) block = this.merged(block);
      yield block;
    }
  }

  private freeBlocks(): Block[] {
    return [...this.blocks()].filter(({ owner }) => owner === FREE);
  }

  /** With the free blocks that follow it. */
  private merged(first: Block): Block {
    let block = first;
    for (let next = this.after(block); next?.owner === FREE; next = this.after(block))
      block = { ...block, size: block.size + 1 + next.size, isLast: next.isLast };
    this.store(block);
    return block;
  }

  private cut(block: Block, size: number): void {
    const hasRest = size < block.size;
    if (hasRest) this.store({ ...block, segment: block.segment + size + 1, owner: FREE, size: block.size - size - 1 });
    this.store({ ...block, size, isLast: block.isLast && !hasRest });
  }

  private store({ segment, owner, size, isLast }: Block): void {
    this.memory.setByte(at(segment - 1), isLast ? LAST : MIDDLE);
    writeWords(this.memory, at(segment - 1, OWNER), owner, size);
  }
}
