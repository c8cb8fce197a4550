// Loading programs, starting them and ending them.
import type { Arena } from './arena';
import { at, readText, writeText, writeWords } from './bytes';
import type { Computer } from './computer';
import { environmentBlock } from './environment';
import { attempt, Code, fail } from './errors';
import type { Executable, FarPointer } from './executable';
import { CLOSED, type Files } from './files';
import { isOurDrive, nameIn } from './names';
import { PSP, PSP_PARAGRAPHS, USUAL_HANDLES } from './psp';

export const VERSION = 0x0005;
const TERMINATE_VECTOR: number = 4 * 0x22;
const VECTOR_BYTES = 12;
const INTERRUPTS_ON = 0x0202;
/** What an interrupt pushes. */
const FRAME_BYTES = 6;
const DOS_ITSELF = 8;
/** INT 20h; a far call that wraps round to the vectors 30h and 31h; INT 21h and RETF. */
const EXIT_CODE = '\xcd\x20';
const CPM_CODE = '\x9a\xf0\xfe\x1d\xf0';
const DOS_CODE = '\xcd\x21\xcb';
const SAVED = ['es', 'ds', 'bp', 'di', 'si', 'dx', 'cx', 'bx', 'ax'] as const;

export enum Exit {
  Normal,
  Break,
  Resident = 3,
}

export interface Launch {
  readonly path: string;
  readonly executable: Executable;
  readonly environment: readonly string[];
  /** As in a PSP: its length, the text and a carriage return. */
  readonly tail: string;
  /** The first twelve bytes of each. */
  readonly fcbs: readonly string[];
}

export interface Loaded {
  readonly entry: FarPointer;
  readonly stack: FarPointer;
  /** Says which of the FCBs name a drive that does not exist. */
  readonly ax: number;
}

export class Processes {
  readonly state: {
    /** The disk transfer area, where FCBs and searches put what they read. */
    dta: FarPointer;
    /** How the last child ended, above its code. */
    lastExit: number;
  } = { dta: { segment: 0, offset: 0 }, lastExit: 0 };

  constructor(
    private readonly computer: Computer,
    private readonly arena: Arena,
    private readonly files: Files,
  ) {}

  get current(): number {
    return this.files.state.psp;
  }

  /** Makes the program the current one. It will return to the caller of this call. */
  load({ path, executable, environment, tail, fcbs }: Launch): Loaded {
    const { arena, computer } = this;
    const { memory } = computer;
    const block = environmentBlock(environment, path);
    const variables = arena.allocate(Math.ceil(block.length / 16), DOS_ITSELF);
    const size = this.sizeFor(executable);
    if (size === undefined) arena.free(variables);
    const psp = arena.allocate(size ?? fail(Code.NotEnoughMemory), DOS_ITSELF);
    const end = psp + (size as number);
    for (const segment of [variables, psp]) arena.give(segment, psp);
    arena.label(psp, nameIn(path).split('.')[0]);
    writeText(memory, at(variables), block);
    memory.write(TERMINATE_VECTOR, memory.read(at(computer.registers.ss, computer.registers.sp), 4));
    this.makeChild(psp, end);
    memory.setWord(at(psp, PSP.environment), variables);
    writeText(
      memory,
      at(psp, PSP.firstFcb),
      fcbs.map((fcb) => fcb.padEnd(PSP.secondFcb - PSP.firstFcb, '\0')).join(''),
    );
    // What an earlier program left here is no code of this one's.
    memory.makeBlank(at(psp), at(end));
    this.writeCode(psp);
    writeText(memory, at(psp, PSP.tail), tail);
    this.state.dta = { segment: psp, offset: PSP.tail };
    const [al, ah] = fcbs.map((fcb) => (isOurDrive(fcb.charCodeAt(0)) ? 0 : 0xff));
    return { ...this.place(executable, psp, end), ax: (ah << 8) | al };
  }

  /** The registers are as MS-DOS leaves them, which small programs count on. */
  start({ entry, stack, ax }: Loaded): void {
    const { computer, current } = this;
    const ss = stack.segment;
    const sp = stack.offset;
    const si = entry.offset;
    computer.registers.ax = ax;
    computer.registers.bx = 0;
    computer.registers.cx = 0xff;
    computer.registers.dx = current;
    computer.registers.si = si;
    computer.registers.di = sp;
    computer.registers.bp = 0x091c;
    computer.registers.ds = current;
    computer.registers.es = current;
    computer.registers.ss = ss;
    computer.registers.sp = sp;
    for (const word of [INTERRUPTS_ON, entry.segment, entry.offset]) computer.push(word);
  }

  loadImage({ image, header }: Executable, segment: number, relocation: number): void {
    const { memory } = this.computer;
    memory.write(at(segment), image);
    this.computer.charge(image.length);
    for (const place of header?.relocations ?? []) {
      const address = at((segment + place.segment) & 0xffff, place.offset);
      memory.setWord(address, memory.word(address) + relocation);
    }
  }

  /** Writes a PSP that inherits from the current one, and makes it current. */
  makeChild(psp: number, end: number): void {
    const { memory } = this.computer;
    const parent = this.current;
    const handles = Uint8Array.from({ length: USUAL_HANDLES }, (_, handle) => {
      if (parent) return this.files.inherit(handle);
      return handle < this.files.state.open.length ? handle : CLOSED;
    });
    if (parent) memory.write(at(psp), memory.read(at(parent), 16 * PSP_PARAGRAPHS));
    this.stamp(psp);
    memory.setWord(at(psp, PSP.endOfMemory), end);
    memory.setWord(at(psp, PSP.parent), parent || psp);
    memory.write(at(psp, PSP.handles), handles);
    this.switchTo(psp);
  }

  /** Writes the parts of a PSP that do not come from its parent. */
  stamp(psp: number): void {
    const { memory } = this.computer;
    this.writeCode(psp);
    writeText(memory, at(psp, PSP.vectors), readText(memory, TERMINATE_VECTOR, VECTOR_BYTES));
    writeWords(memory, at(psp, PSP.handleCount), USUAL_HANDLES, PSP.handles, psp, 0xffff, 0xffff);
    memory.setWord(at(psp, PSP.version), VERSION);
  }

  /** The registers of the program that is left are kept on its stack, for when a child of its ends. */
  switchTo(psp: number): void {
    const { computer, current } = this;
    const { registers, memory } = computer;
    if (current) {
      for (const name of SAVED) computer.push(registers[name]);
      writeWords(memory, at(current, PSP.stack), registers.sp, registers.ss);
      registers.sp += 2 * SAVED.length;
    }
    this.files.state.psp = psp;
  }

  /** Goes on at the address that the PSP gives, with the parent's stack and registers. */
  end(code: number, how: Exit = Exit.Normal): void {
    const { computer, current } = this;
    const { registers, memory } = computer;
    const parent = memory.word(at(current, PSP.parent));
    this.state.lastExit = (how << 8) | code;
    memory.write(TERMINATE_VECTOR, memory.read(at(current, PSP.vectors), VECTOR_BYTES));
    if (how !== Exit.Resident && parent !== current) {
      this.files.closeAll();
      attempt(() => this.arena.freeAllOf(current));
    }
    this.files.state.psp = parent;
    this.state.dta = { segment: parent, offset: PSP.tail };
    [registers.sp, registers.ss] = [memory.word(at(parent, PSP.stack)), memory.word(at(parent, PSP.stack + 2))];
    for (const name of SAVED.toReversed()) registers[name] = computer.pop();
    registers.sp += FRAME_BYTES;
    for (const word of [INTERRUPTS_ON, memory.word(TERMINATE_VECTOR + 2), memory.word(TERMINATE_VECTOR)])
      computer.push(word);
  }

  private writeCode(psp: number): void {
    const { memory } = this.computer;
    writeText(memory, at(psp), EXIT_CODE);
    writeText(memory, at(psp, PSP.cpmCall), CPM_CODE);
    writeText(memory, at(psp, PSP.dosCall), DOS_CODE);
  }

  /** In paragraphs. Nothing if it does not fit. */
  private sizeFor({ image, header }: Executable): number | undefined {
    const { largest } = this.arena;
    const size = PSP_PARAGRAPHS + (header?.size ?? Math.ceil(image.length / 16));
    if (size + (header?.leastExtra ?? 0) > largest) return undefined;
    return header?.mostExtra ? Math.min(largest, size + Math.max(header.leastExtra, header.mostExtra)) : largest;
  }

  private place(executable: Executable, psp: number, end: number): Omit<Loaded, 'ax'> {
    const { header } = executable;
    // Quirk: a program that asks for no extra memory at all is loaded at the top of it.
    const segment = header?.mostExtra === 0 && header.leastExtra === 0 ? end - header.size : psp + PSP_PARAGRAPHS;
    this.loadImage(executable, segment, segment);
    const moved = (pointer: FarPointer): FarPointer => ({ ...pointer, segment: (segment + pointer.segment) & 0xffff });
    if (header) return { entry: moved(header.entry), stack: moved(header.stack) };
    // A near return goes to the INT 20h at the start of the PSP.
    const top = Math.min(0x10000, 16 * (end - psp)) - 2;
    this.computer.memory.setWord(at(psp, top), 0);
    return { entry: { segment: psp, offset: 16 * PSP_PARAGRAPHS }, stack: { segment: psp, offset: top } };
  }
}
