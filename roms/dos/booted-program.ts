import { fileNameOf } from '../../engines/symbols/base/text';
import { fillCmos } from '../../hardware/pc/bios/at-services';
import { Bootstrap } from '../../hardware/pc/bios/bootstrap';
import { BDA, HAS_PS2_MOUSE } from '../../hardware/pc/bios/data-area';
import { DiskServices } from '../../hardware/pc/bios/disk-services';
import { Floppy } from '../../hardware/pc/devices/floppy';
import type { Xt } from '../../hardware/pc/xt';
import type { Json } from '../../hardware/rig/base/json';
import { BootedWatch, DOS_VECTOR } from './booted-watch';
import type { DriveEntry } from './drive-entries';
import type { Settings } from './options';
import { PcProgram, RUNNING } from './pc-program';
import { bootImage, type FloppyFile } from './program-file';
import { Load, type Loads } from './symbols/load';
import { symbolsBeside, symbolsNamed } from './symbols/symbol-files';
import type { SymbolTable } from './symbols/symbol-table';

const EXIT = { halted: 0, gaveUp: 1 } as const;
const DIVIDE_VECTOR = 0x00;

/** As in `1, 33-40`. */
function inRanges(sorted: readonly number[]): string {
  const firsts = sorted.filter((number, at) => sorted[at - 1] !== number - 1);
  const lasts = sorted.filter((number, at) => sorted[at + 1] !== number + 1);
  return firsts.map((first, at) => (first === lasts[at] ? `${first}` : `${first}-${lasts[at]}`)).join(', ');
}

/** What is on a floppy, booted with no DOS of ours. */
export class BootedProgram extends PcProgram {
  readonly stateful: readonly object[];
  readonly disk: DiskServices;
  readonly loads: Loads;
  readonly mayLoadMore: boolean = false;
  private readonly state = { hasCalledDos: false };
  private readonly floppy: Floppy;
  private readonly watch: BootedWatch;
  private readonly bootstrap: Bootstrap;

  constructor(
    machine: Xt,
    settings: Settings,
    readonly image: FloppyFile,
  ) {
    super(machine, { ...settings, hasMemoryDrivers: false });
    machine.isBooted = true;
    this.floppy = new Floppy(image);
    this.disk = new DiskServices(this.bios, this.floppy);
    this.watch = new BootedWatch(this.bios);
    const { firmware } = this.bios;
    firmware.memory.setWord(BDA.equipment, firmware.memory.word(BDA.equipment) & ~HAS_PS2_MOUSE);
    if (machine.at) fillCmos(machine.at, firmware.memory, this.disk.drive.type);
    firmware.handle(DIVIDE_VECTOR, () => this.bios.crashWatch.onDivideError());
    firmware.handle(DOS_VECTOR, () => {
      this.state.hasCalledDos = true;
    });
    this.bootstrap = new Bootstrap(machine, this.bios, this.floppy);
    const sectors = bootImage(image);
    const find = (): SymbolTable =>
      settings.symbols ? symbolsNamed(settings.symbols, sectors) : symbolsBeside(image.path, sectors, image.nearby);
    this.loads = [
      new Load(
        fileNameOf(image.path),
        sectors.origin,
        sectors.origin + sectors.bytes.length,
        false,
        () => sectors,
        find,
      ),
    ];
    this.stateful = [this.state, this.floppy.layer, this.disk.state, this.watch.state, this.bootstrap.state];
  }

  get exit(): number {
    if (!this.machine.hasEnded) return RUNNING;
    return this.bootstrap.state.hasGivenUp ? EXIT.gaveUp : EXIT.halted;
  }

  override get isWaiting(): boolean {
    return this.watch.isWaiting && this.exit === RUNNING;
  }

  tick(): void {
    this.watch.endTick();
    this.disk.endTick(this.finished() || this.isWaiting || this.isWatchingMouse);
  }

  describe(): Json {
    const { changedSectors, digest } = this.floppy;
    return { exit: this.exit, disk: { sectors: inRanges(changedSectors), digest } };
  }

  complaints(): readonly string[] {
    return [
      this.state.hasCalledDos && 'the program has called INT 21h, but a floppy is booted with no DOS',
      this.disk.state.hasTriedHardDisk && 'the program has tried a hard disk, but there is only the floppy, in drive 0',
      this.disk.state.hasReadPadding && `the program has read past the end of ${this.image.path}, and got zeros`,
      this.bootstrap.state.hasGivenUp && 'the program has given up booting, with INT 18h',
    ].filter((complaint) => complaint !== false);
  }

  /** The image under its own name, if it has been changed. */
  written(): ReadonlyMap<string, Uint8Array> {
    return new Map(this.entries().flatMap(({ path, isSaved, read }) => (isSaved ? [[path, read()]] : [])));
  }

  entries(): DriveEntry[] {
    const { floppy } = this;
    const path = this.image.path.replace(/^.*[/\\]/s, '');
    const isSaved = floppy.changedSectors.length > 0;
    return [{ path, isFolder: false, size: floppy.length, isSaved, isAmbiguous: false, read: () => floppy.toBytes() }];
  }
}
