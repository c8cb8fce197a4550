import { fromHex } from '@exodus/bytes/hex.js';
import { textOf } from '../../engines/dos/bytes';
import { readContent } from '../../engines/dos/content';
import { isFolder } from '../../engines/dos/drive';
import { attempt } from '../../engines/dos/errors';
import { capitals, fitsDos, resolve, shortName } from '../../engines/dos/names';
import { Bios } from '../../hardware/pc/bios/bios';
import type { Xt } from '../../hardware/pc/xt';
import { Refusal } from '../../hardware/rig/crash';
import { digest } from '../../hardware/rig/digest';
import type { Folder } from '../../hardware/rig/host';
import type { Json } from '../../hardware/rig/json';
import { plainName } from '../../hardware/rig/memory-host';
import type { Program } from '../../hardware/rig/rom';
import demonstration from './demo/demo.txt?raw';
import type { ProgramFile, Settings } from './options';
import { Resident } from './resident';
import { fromDos } from './text';

export const RUNNING = -1;

const demoProgram = (): ProgramFile => ({ path: 'DEMO.COM', bytes: fromHex(demonstration.replace(/\s/g, '')) });

/** Where the program finds itself on C:, for its overlays. From outside the drive, it seems to be in the root. */
function dosPathOf({ path }: ProgramFile, drivePath = ''): string {
  const [file, drive] = [path, drivePath].map((each) => plainName(each).split('/').filter(Boolean));
  const name = shortName(file.pop() ?? '');
  const folders = file.slice(drive.length);
  const isReachable = drive.every((part, at) => part === file[at]) && folders.every(fitsDos);
  return isReachable ? [...folders.map(capitals), name].join('\\') : name;
}

const portable = (path: string): string => fromDos(path).replaceAll('\\', '/');

/** A real program, running under DOS. */
export class DosProgram implements Program {
  readonly bios: Bios;
  /** The host's folder that is C:. */
  readonly folder?: Folder;
  readonly stateful: readonly object[];
  private readonly resident: Resident;

  constructor(
    readonly machine: Xt,
    settings: Settings,
  ) {
    const { program = demoProgram(), args = '', env = [], date, drive = program.folder } = settings;
    this.folder = drive;
    this.bios = new Bios(machine, settings);
    this.bios.clock.setDate({ year: date.year, month: date.month, day: date.day });
    this.bios.clock.hundredths = 100 * date.seconds;
    const path = dosPathOf(program, drive?.path ?? program.path.replace(/[^/\\]*$/, ''));
    this.resident = new Resident(this.bios, { path, bytes: program.bytes, args, variables: env }, drive);
    const { dos, shell, state } = this.resident;
    this.stateful = [...this.bios.stateful, ...dos.stateful, shell.state, state];
  }

  get exit(): number {
    return this.resident.shell.state.exit ?? RUNNING;
  }

  get isWaiting(): boolean {
    return this.bios.isWaiting && this.exit === RUNNING;
  }

  tick(): void {
    // Nobody is left to take that key, so nothing more can happen.
    if (this.finished() && this.bios.keyboard.first !== undefined) return;
    try {
      this.bios.runTick();
    } catch (error) {
      // The host could not read a part of the drive.
      throw error instanceof SyntaxError ? new Refusal(error.message) : error;
    }
  }

  /** Only what a user could observe, so that a rebuild which behaves alike has the same digest. */
  describe(): Json {
    const summary = (bytes: Uint8Array): Json => ({ bytes: bytes.length, digest: digest(bytes) });
    const files = Object.fromEntries([...this.written()].map(([path, bytes]) => [path, summary(bytes)]));
    return { exit: this.exit, output: summary(this.output()), files };
  }

  output(): Uint8Array {
    return readContent(this.resident.dos.console.state.output);
  }

  outputText(): string {
    return fromDos(textOf(this.output()));
  }

  written(): ReadonlyMap<string, Uint8Array> {
    return new Map(this.resident.dos.drive.written().map(([path, bytes]) => [portable(path), bytes]));
  }

  /** What else has changed on C:, by paths like those of `written`. */
  otherChanges(): { readonly removed: string[]; readonly foldersMade: string[] } {
    const { drive } = this.resident.dos;
    return { removed: drive.removed().map(portable), foldersMade: drive.foldersMade().map(portable) };
  }

  /** Any file on C:, by its path from the root. */
  file(name: string): Uint8Array | undefined {
    const { drive } = this.resident.dos;
    let bytes: Uint8Array | undefined;
    attempt(() => {
      const entry = drive.get(resolve(name, ''));
      if (!isFolder(entry)) bytes = drive.read(entry);
    });
    return bytes;
  }

  finished(): boolean {
    return this.exit !== RUNNING;
  }

  dispose(): void {
    this.machine.cpu.dispose();
  }
}
