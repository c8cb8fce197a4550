// The parts of DOS, put together. It reports version 5.0.
import { Arena } from './arena';
import { at, readUntil } from './bytes';
import type { Computer, Registers } from './computer';
import { Console } from './console';
import { Drive, isFolder } from './drive';
import { attempt, Code, fail } from './errors';
import { type Executable, ForeignProgram, OversizedProgram, parseExecutable } from './executable';
import { Files } from './files';
import { Folders } from './folders';
import type { HostFolder } from './host-files';
import type { Memory } from './memory';
import { hasWildcards } from './names';
import { pathOf, trueName } from './paths';
import { Processes } from './processes';
import { StandardIo } from './standard-io';
import { SwappableArea } from './swappable-area';

const LONGEST_PATH = 128;

export class Dos {
  readonly registers: Registers;
  readonly memory: Memory;
  readonly console: Console;
  readonly sda: SwappableArea;
  readonly drive: Drive;
  readonly folders: Folders;
  readonly files: Files;
  readonly io: StandardIo;
  readonly arena: Arena;
  readonly processes: Processes;
  /** `isResumed` is set while a call is retried after `peekKey` or `readKey`. */
  readonly state = { checksBreak: 0, verifies: 0, isResumed: false };
  readonly stateful: readonly object[];

  constructor(
    readonly computer: Computer,
    folder?: HostFolder,
  ) {
    this.registers = computer.registers;
    this.memory = computer.memory;
    this.console = new Console(computer);
    this.sda = new SwappableArea(this.memory);
    this.drive = new Drive(folder, (message) => computer.refuse(message, 'input'));
    this.folders = new Folders(this.drive, computer);
    this.files = new Files(computer, this.sda, this.drive, this.folders, this.console);
    this.io = new StandardIo(this.files, this.console);
    this.arena = new Arena(computer);
    this.processes = new Processes(computer, this.sda, this.arena, this.files);
    const parts = [this, this.console, this.drive, this.folders, this.files, this.io, this.arena, this.processes];
    this.stateful = parts.map(({ state }) => state);
  }

  /** The address in DS:DX, where most calls have their argument. */
  get argument(): number {
    return at(this.registers.ds, this.registers.dx);
  }

  /** The address of the disk transfer area. */
  get dta(): number {
    const { segment, offset } = this.sda.dta;
    return at(segment, offset);
  }

  textAt(address: number): string {
    return readUntil(this.memory, address, 0, LONGEST_PATH);
  }

  /**
   * The path of a file to open, create or run, which takes a handle. A lack of those is reported first, and a fault in
   * the last name is `FileNotFound`.
   */
  pathToOpen(text: string = this.textAt(this.argument)): string {
    this.files.freeHandle();
    const name = trueName(text, this.folders.state.current);
    return hasWildcards(name) ? fail(Code.FileNotFound) : pathOf(name);
  }

  /** The path for any other call, to which every fault in the text is `PathNotFound`. */
  pathAt(address: number = this.argument, allowsWildcards = false): string {
    let name = '';
    const error = attempt(() => {
      name = trueName(this.textAt(address), this.folders.state.current);
    });
    return error || (hasWildcards(name) && !allowsWildcards) ? fail(Code.PathNotFound) : pathOf(name);
  }

  readFile(path: string): Uint8Array {
    const entry = this.drive.get(path);
    return isFolder(entry) ? fail(Code.AccessDenied) : this.drive.read(entry);
  }

  readExecutable(path: string, isOverlay = false): Executable {
    try {
      return parseExecutable(this.readFile(path), isOverlay);
    } catch (error) {
      if (error instanceof ForeignProgram) this.computer.refuse(`${path}: ${error.message}`);
      if (error instanceof SyntaxError) fail(error instanceof OversizedProgram ? Code.NotEnoughMemory : Code.BadFormat);
      throw error;
    }
  }
}

/** One function of INT 21h. */
export type Call = (dos: Dos) => void;
/** By the function's number in AH, or a subfunction's in AL. */
export type Calls = Readonly<Record<number, Call>>;
