import { fromHex } from '@exodus/bytes/hex.js';
import { type Changes, changesOf } from '../../engines/dos/changes';
import { readContent, sizeOf, textOfContent } from '../../engines/dos/content';
import { type Entry, isFolder } from '../../engines/dos/drive';
import { attempt } from '../../engines/dos/errors';
import { shortName } from '../../engines/dos/names';
import { resolve } from '../../engines/dos/paths';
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
import type { ProgramFile, Prompt } from './program-file';
import { fromDos, portable, toDos } from './text';

const demoProgram = (): ProgramFile => ({
  kind: 'dos',
  path: 'DEMO.COM',
  bytes: fromHex(demonstration.replace(/\s/g, '')),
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

  constructor(machine: Xt, settings: Settings, named: ProgramFile | Prompt = demoProgram()) {
    super(machine, settings);
    const program = named.kind === 'dos' ? named : undefined;
    const { args = '', env = [], drive = program?.folder } = settings;
    this.folder = drive;
    const command = program && { path: dosPathOf(program, drive?.path), bytes: program.bytes, args };
    this.system = new DosOnPc(this.bios, command, env, drive && hostFolder(drive));
    const { dos, shell, state } = this.system;
    this.describer = new Describer(dos);
    this.stateful = [...dos.stateful, shell.state, state];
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
}

/** Refuses a check that could see nothing. */
export function underDos(program: PcProgram, lacking: string): DosProgram {
  if (program instanceof DosProgram) return program;
  throw new SyntaxError(`a floppy is booted with no DOS, so there is no ${lacking}`);
}
