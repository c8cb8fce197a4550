import { fromHex } from '@exodus/bytes/hex.js';
import { type Changes, changesOf } from '../../engines/dos/changes';
import { readContent, sizeOf, textOfContent } from '../../engines/dos/content';
import { type Entry, isFolder } from '../../engines/dos/drive';
import { attempt } from '../../engines/dos/errors';
import type { Executable } from '../../engines/dos/executable';
import { shortName } from '../../engines/dos/names';
import { resolve } from '../../engines/dos/paths';
import type { FirstCommand } from '../../engines/dos/shell';
import { SHELL_PROGRAM } from '../../engines/dos/shell/dialogue';
import { stemOf } from '../../engines/symbols/base/text';
import { addressOf } from '../../hardware/pc/x86/memory';
import type { Xt } from '../../hardware/pc/xt';
import type { Json } from '../../hardware/rig/base/json';
import type { Folder } from '../../hardware/rig/contract/host';
import { plainName } from '../../hardware/rig/contract/memory-host';
import demonstration from './demo/demo.txt?raw';
import { Describer } from './describe';
import { DosOnPc } from './dos-on-pc';
import { type DriveEntry, driveEntries } from './drive-entries';
import { dosNameOf, hostFolder } from './host-folder';
import type { Settings } from './options';
import { PcProgram, RUNNING } from './pc-program';
import { isBatch, type ProgramFile, type Prompt } from './program-file';
import type { AddressRegisters } from './symbols/address';
import { imageOf, isShellAt, Load, type Loads, withLoad } from './symbols/load';
import { Nearby } from './symbols/nearby';
import { symbolsBeside, symbolsNamed } from './symbols/symbol-files';
import { SymbolTable } from './symbols/symbol-table';
import { fromDos, portable, toDos } from './text';

const demoProgram = (): ProgramFile => ({
  kind: 'dos',
  path: 'DEMO.COM',
  bytes: fromHex(demonstration.replace(/\s/g, '')),
  nearby: new Nearby(undefined, ''),
});

/** The program's own path on C:, by which it finds its overlays. One from outside the drive appears in the root. */
function dosPathOf({ path }: ProgramFile, drivePath = path.replace(/[^/\\]*$/, '')): string {
  const [file, drive] = [path, drivePath].map((each) => plainName(each).split('/').filter(Boolean));
  const hostName = file.pop() ?? '';
  const name = dosNameOf(hostName) ?? shortName(hostName);
  const folders = file.slice(drive.length).map(dosNameOf);
  const isReachable = drive.every((part, at) => part === file[at]) && folders.every(Boolean);
  return isReachable ? [...folders, name].join('\\') : name;
}

/** A real program, running under DOS. */
export class DosProgram extends PcProgram {
  /** The host's folder that is C:. */
  readonly folder?: Folder;
  readonly stateful: readonly object[];
  private readonly system: DosOnPc;
  private readonly describer: Describer;

  /** `exited` has the registers with which the user's last program ended. */
  private readonly state: { loads: Loads; exited?: AddressRegisters } = { loads: [] };
  private readonly program?: ProgramFile;
  private readonly command?: FirstCommand;

  constructor(machine: Xt, settings: Settings, named: ProgramFile | Prompt = demoProgram()) {
    super(machine, settings);
    const program = named.kind === 'dos' ? named : undefined;
    const { args = '', env = [] } = settings;
    const drive = settings.drive?.folder ?? program?.folder;
    this.program = program;
    this.folder = drive;
    this.command = program && { path: dosPathOf(program, drive?.path), bytes: program.bytes, args };
    this.system = new DosOnPc(this.bios, this.command, env, drive && hostFolder(drive), {
      noteLoad: (path, executable, segment) => this.noteLoad(path, executable, segment),
      noteExit: () => this.noteExit(),
    });
    const { dos, shell, state } = this.system;
    this.describer = new Describer(dos);
    this.stateful = [...dos.stateful, shell.state, state, this.state];
  }

  get loads(): Loads {
    return this.state.loads;
  }

  get mayLoadMore(): boolean {
    const runsAnything = !this.program || isBatch(this.program.path);
    return this.exit === RUNNING && (runsAnything || this.loads.every(({ isShell }) => isShell));
  }

  /** After the end, those with which it ended. */
  override get ownRegisters(): AddressRegisters {
    return (this.exit !== RUNNING && this.state.exited) || super.ownRegisters;
  }

  get exit(): number {
    return this.system.shell.state.exit ?? RUNNING;
  }

  /** DOS runs as the processor calls it, within the machine's tick. */
  tick(): void {}

  describe(): Json {
    return this.describer.describe(this.exit);
  }

  complaints(): readonly string[] {
    return this.system.shell.state.complaints.map(fromDos);
  }

  output(): Uint8Array {
    return readContent(this.system.dos.console.state.output);
  }

  /** One character stands for each byte. */
  outputText(start?: number, length?: number): string {
    return fromDos(textOfContent(this.system.dos.console.state.output, start, length));
  }

  get outputLength(): number {
    return sizeOf(this.system.dos.console.state.output);
  }

  written(): ReadonlyMap<string, Uint8Array> {
    const { drive } = this.system.dos;
    return new Map(this.changes().written.map(([path, entry]) => [portable(path), drive.read(entry)]));
  }

  changes(): Changes {
    return changesOf(this.system.dos.drive);
  }

  entries(): DriveEntry[] {
    return driveEntries(this.system.dos.drive);
  }

  /** Anything on C:, by its path from the root. DOS's capital of é is E, but a person may mean É. */
  entry(name: string): Entry | undefined {
    const { drive } = this.system.dos;
    let entry: Entry | undefined;
    for (const spelling of [name, name.replaceAll(toDos('é'), toDos('É'))])
      attempt(() => {
        entry ??= drive.get(resolve(spelling, ''));
      });
    return entry;
  }

  file(name: string): Uint8Array | undefined {
    const entry = this.entry(name);
    return entry && !isFolder(entry) ? this.system.dos.drive.read(entry) : undefined;
  }

  private noteLoad(path: string, executable: Executable, segment: number): void {
    const [start, end] = [addressOf(segment, 0), addressOf(segment, executable.image.length)];
    const isShell = executable.image === SHELL_PROGRAM;
    const load = new Load(
      fromDos(path),
      start,
      end,
      isShell,
      () => imageOf(executable),
      (it) => this.symbolsOf(it, path === this.command?.path),
    );
    this.onLoad?.(load);
    this.state.loads = withLoad(this.loads, load);
  }

  private noteExit(): void {
    const registers = super.ownRegisters;
    if (!isShellAt(this.loads, addressOf(registers.cs, registers.ip))) this.state.exited = registers;
  }

  /** The file that the reel names is for the program that it names, for one of the same name, or for one that it fits. */
  private symbolsOf({ path, image, isShell }: Load, isFirst: boolean): SymbolTable {
    const { program, settings } = this;
    if (isShell) return SymbolTable.NONE;
    if (settings.symbols?.file) {
      const named = symbolsNamed(settings.symbols, image);
      const isNamesake = stemOf(settings.symbols.file.path).toUpperCase() === stemOf(path);
      if (isFirst || isNamesake || (named.warnings.length === 0 && program && isBatch(program.path))) return named;
    }
    if (isFirst && program) return symbolsBeside(program.path, image, program.nearby);
    const drive = settings.drive?.nearby ?? program?.nearby;
    return drive ? symbolsBeside(path, image, drive.beside(path)) : SymbolTable.NONE;
  }
}

/** Refuses a check that could see nothing. */
export function underDos(program: PcProgram, lacking: string): DosProgram {
  if (program instanceof DosProgram) return program;
  throw new SyntaxError(`a floppy is booted with no DOS, so there is no ${lacking}`);
}
