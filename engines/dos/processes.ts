// Loading programs, starting them and ending them.
import type { Arena } from './arena';
import { at, readText, wordsOf, writeText, writeWords } from './bytes';
import type { Computer } from './computer';
import { attempt, Code, fail } from './errors';
import type { Executable, FarPointer } from './executable';
import { CLOSED, type Files, STANDARD_JFT } from './files';
import { isOurDrive, nameIn } from './names';
import { DEFAULT_JFT_SIZE, PSP, PSP_PARAGRAPHS } from './psp';
import type { SwappableArea } from './swappable-area';

export const VERSION = 0x0005;
/** The PSP saves three vectors from here: 22h (terminate), 23h (Ctrl+C) and 24h (critical error). */
const TERMINATE_VECTOR: number = 4 * 0x22;
const VECTOR_BYTES = 12;
/** A value of the flags register. */
export const INTERRUPTS_ON = 0x0202;
/** What an interrupt pushes. */
export const FRAME_BYTES = 6;
/** The owner in an MCB of DOS's own. */
const DOS_ITSELF = 8;
/** The code in a PSP: INT 20h; CP/M's far call, which wraps round to the vectors 30h and 31h; and INT 21h, RETF. */
const EXIT_CODE = '\xcd\x20';
const CALL_FAR = 0x9a;
const CPM_PARAGRAPH = 0x0c;
const DOS_CODE = '\xcd\x21\xcb';
const SAVED = ['es', 'ds', 'bp', 'di', 'si', 'dx', 'cx', 'bx', 'ax'] as const;

export enum Exit {
  Normal,
  Break,
  Resident = 3,
}

export interface Launch {
  readonly path: string;
  /** The text by which a program asked for it, which the child finds after its variables. */
  readonly name?: string;
  readonly executable: Executable;
  /** A child gets no environment at all from a parent that has none. */
  readonly environment?: readonly string[];
  /** As in a PSP: its length, the text and a carriage return. */
  readonly tail: string;
  /** The first twelve bytes of each. */
  readonly fcbs: readonly string[];
}

export interface Loaded {
  readonly entry: FarPointer;
  readonly stack: FarPointer;
  /** AL is FFh if the first FCB names a drive that does not exist, and AH likewise for the second. */
  readonly ax: number;
}

export class Processes {
  /** `lastExit` is the last child's `Exit << 8 | code`, as function 4Dh returns it. */
  readonly state = { lastExit: 0 };

  constructor(
    private readonly computer: Computer,
    private readonly sda: SwappableArea,
    private readonly arena: Arena,
    private readonly files: Files,
  ) {}

  get current(): number {
    return this.sda.psp;
  }

  /** Loads a program and makes its PSP current. Its terminate address is the return address of this call. */
  load({ path, name = `C:\\${path}`, executable, environment, tail, fcbs }: Launch): Loaded {
    const { arena, computer } = this;
    const { memory } = computer;
    const block = environment && `${environment.join('\0')}\0\0\x01\0${name}\0`;
    const variables = block ? arena.allocate(Math.ceil(block.length / 16), DOS_ITSELF) : 0;
    const size = this.sizeFor(executable);
    if (size === undefined) {
      if (block) arena.free(variables);
      fail(Code.NotEnoughMemory);
    }
    const psp = arena.allocate(size, DOS_ITSELF);
    const end = psp + size;
    arena.setOwner(psp, psp);
    arena.setName(psp, nameIn(path).split('.')[0]);
    if (block) {
      arena.setOwner(variables, psp);
      writeText(memory, at(variables), block);
    }
    memory.write(TERMINATE_VECTOR, memory.read(at(computer.registers.ss, computer.registers.sp), 4));
    this.makeChild(psp, end);
    memory.setWord(at(psp, PSP.environment), variables);
    writeText(
      memory,
      at(psp, PSP.firstFcb),
      fcbs.map((fcb) => fcb.padEnd(PSP.secondFcb - PSP.firstFcb, '\0')).join(''),
    );
    // What an earlier program left here must not be run as this one's code.
    memory.makeBlank(at(psp), at(end));
    this.writeCode(psp);
    writeText(memory, at(psp, PSP.tail), tail);
    this.sda.dta = { segment: psp, offset: PSP.tail };
    const [al, ah] = fcbs.map((fcb) => (isOurDrive(fcb.charCodeAt(0)) ? 0 : 0xff));
    return { ...this.place(path, executable, psp, end), ax: (ah << 8) | al };
  }

  /** The registers are as MS-DOS leaves them, which small programs count on. */
  start({ entry, stack, ax }: Loaded): void {
    const { computer, current } = this;
    const { registers } = computer;
    registers.ax = ax;
    registers.bx = ax;
    registers.cx = 0xff;
    registers.dx = current;
    registers.si = entry.offset;
    registers.di = stack.offset;
    registers.bp = 0x091c;
    registers.ds = current;
    registers.es = current;
    registers.ss = stack.segment;
    registers.sp = stack.offset;
    for (const word of [INTERRUPTS_ON, entry.segment, entry.offset]) computer.push(word);
  }

  loadImage(path: string, executable: Executable, segment: number, relocation: number): void {
    const { image, header } = executable;
    const { memory } = this.computer;
    this.computer.noteLoad(path, executable, segment);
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
    const handles = Uint8Array.from({ length: DEFAULT_JFT_SIZE }, (_, handle) =>
      parent ? this.files.inherit(handle, psp) : (STANDARD_JFT[handle] ?? CLOSED),
    );
    if (parent) memory.write(at(psp), memory.read(at(parent), 16 * PSP_PARAGRAPHS));
    memory.setWord(at(psp, PSP.endOfMemory), end);
    this.initialisePsp(psp);
    memory.setWord(at(psp, PSP.parent), parent || psp);
    memory.write(at(psp, PSP.jft), handles);
    this.switchTo(psp);
  }

  /** Writes the parts of a PSP that do not come from its parent. */
  initialisePsp(psp: number): void {
    const { memory } = this.computer;
    this.writeCode(psp);
    writeText(memory, at(psp, PSP.vectors), readText(memory, TERMINATE_VECTOR, VECTOR_BYTES));
    writeWords(memory, at(psp, PSP.jftSize), DEFAULT_JFT_SIZE, PSP.jft, psp, 0xffff, 0xffff);
    memory.setWord(at(psp, PSP.version), VERSION);
  }

  /** Makes another PSP current. The old program's registers are saved on its stack, for `end` to restore. */
  switchTo(psp: number): void {
    const { computer, current } = this;
    const { registers, memory } = computer;
    if (current) {
      for (const name of SAVED) computer.push(registers[name]);
      writeWords(memory, at(current, PSP.stack), registers.sp, registers.ss);
      registers.sp += 2 * SAVED.length;
    }
    this.sda.psp = psp;
  }

  /**
   * Ends the current program, and resumes at its PSP's terminate address with the parent's stack and registers.
   * Quirk: the DTA stays the child's.
   */
  end(code: number, how: Exit = Exit.Normal): void {
    const { computer, current } = this;
    const { registers, memory } = computer;
    const parent = memory.word(at(current, PSP.parent));
    computer.noteExit();
    this.state.lastExit = (how << 8) | code;
    memory.write(TERMINATE_VECTOR, memory.read(at(current, PSP.vectors), VECTOR_BYTES));
    if (how !== Exit.Resident && parent !== current) {
      this.files.closeAll();
      attempt(() => this.arena.freeAllOf(current));
    }
    this.sda.psp = parent;
    registers.sp = memory.word(at(parent, PSP.stack));
    registers.ss = memory.word(at(parent, PSP.stack + 2));
    for (const name of SAVED.toReversed()) registers[name] = computer.pop();
    registers.sp += FRAME_BYTES;
    for (const word of [INTERRUPTS_ON, memory.word(TERMINATE_VECTOR + 2), memory.word(TERMINATE_VECTOR)])
      computer.push(word);
  }

  private writeCode(psp: number): void {
    const { memory } = this.computer;
    writeText(memory, at(psp), EXIT_CODE);
    // The call's offset doubles as the count of bytes that the program has in its first segment.
    const paragraphs = Math.min(0xfff, (memory.word(at(psp, PSP.endOfMemory)) - psp) & 0xffff) - PSP_PARAGRAPHS;
    memory.write(
      at(psp, PSP.cpmCall),
      Uint8Array.of(CALL_FAR, ...wordsOf(16 * paragraphs, CPM_PARAGRAPH - paragraphs)),
    );
    writeText(memory, at(psp, PSP.dosCall), DOS_CODE);
  }

  /** The paragraphs to allocate, or `undefined` if the program does not fit. */
  private sizeFor({ image, header }: Executable): number | undefined {
    const { largest } = this.arena;
    if (!header) return image.length < 16 * (largest - PSP_PARAGRAPHS) ? largest : undefined;
    const size = PSP_PARAGRAPHS + header.size;
    if (header.maxAlloc === 0) return size > largest ? undefined : largest;
    // Quirk: the minimum must be free, but the program gets no more than its maximum.
    return size + header.minAlloc > largest ? undefined : Math.min(largest, size + header.maxAlloc);
  }

  private place(path: string, executable: Executable, psp: number, end: number): Omit<Loaded, 'ax'> {
    const { header } = executable;
    // Quirk: a program whose maximum is 0 gets all the memory, and is loaded at the top of it.
    const segment = header?.maxAlloc === 0 ? end - header.size : psp + PSP_PARAGRAPHS;
    this.loadImage(path, executable, segment, segment);
    const moved = (pointer: FarPointer): FarPointer => ({ ...pointer, segment: (segment + pointer.segment) & 0xffff });
    if (header) return { entry: moved(header.entry), stack: moved(header.stack) };
    // A near return goes to the INT 20h at the start of the PSP.
    const top = Math.min(0x10000, 16 * (end - psp)) - 2;
    this.computer.memory.setWord(at(psp, top), 0);
    return { entry: { segment: psp, offset: 16 * PSP_PARAGRAPHS }, stack: { segment: psp, offset: top } };
  }
}
