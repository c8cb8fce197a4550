// The swappable data area (SDA): what DOS keeps about the running program. It is in the machine's memory, because
// resident programs save and restore it there.
import { writeWords } from './bytes';
import { Code, type DosError, Locus } from './errors';
import type { FarPointer } from './executable';
import { DATA, inData } from './layout';
import type { Memory } from './memory';

/** `advice` is the suggested action, and then the class. */
// biome-ignore format: in order
export const SDA = {
  errorDrive: 0x02, locus: 0x03, error: 0x04, advice: 0x06, errorPointer: 0x08, dta: 0x0c, psp: 0x10,
  drive: 0x16, alwaysSwapped: 0x1a, bytes: 0x40,
} as const;
export const inSda = (offset: number): number => inData(DATA.swappableArea + offset);

// biome-ignore format: a row
const CLASS = { outOfResource: 1, authorisation: 3, application: 7, notFound: 8, badFormat: 9, alreadyExists: 12 } as const;
const ACTION = { askUser: 3, abort: 4, abortAtOnce: 5 } as const;

const EXPLANATIONS: Readonly<Record<Code, readonly [errorClass: number, action: number, locus: Locus]>> = {
  [Code.InvalidFunction]: [CLASS.application, ACTION.abort, Locus.Unknown],
  [Code.FileNotFound]: [CLASS.notFound, ACTION.askUser, Locus.Disk],
  [Code.PathNotFound]: [CLASS.notFound, ACTION.askUser, Locus.Disk],
  [Code.TooManyOpenFiles]: [CLASS.outOfResource, ACTION.abort, Locus.Unknown],
  [Code.AccessDenied]: [CLASS.authorisation, ACTION.askUser, Locus.Disk],
  [Code.InvalidHandle]: [CLASS.application, ACTION.abort, Locus.Unknown],
  [Code.McbDestroyed]: [CLASS.application, ACTION.abortAtOnce, Locus.Memory],
  [Code.NotEnoughMemory]: [CLASS.outOfResource, ACTION.abort, Locus.Memory],
  [Code.InvalidBlock]: [CLASS.application, ACTION.abort, Locus.Memory],
  [Code.BadEnvironment]: [CLASS.application, ACTION.abort, Locus.Memory],
  [Code.BadFormat]: [CLASS.badFormat, ACTION.askUser, Locus.Unknown],
  [Code.InvalidAccess]: [CLASS.application, ACTION.abort, Locus.Unknown],
  [Code.InvalidData]: [CLASS.badFormat, ACTION.abort, Locus.Unknown],
  [Code.InvalidDrive]: [CLASS.notFound, ACTION.askUser, Locus.Disk],
  [Code.CurrentFolder]: [CLASS.authorisation, ACTION.askUser, Locus.Disk],
  [Code.NoMoreFiles]: [CLASS.notFound, ACTION.askUser, Locus.Disk],
  [Code.FileExists]: [CLASS.alreadyExists, ACTION.askUser, Locus.Disk],
};

export class SwappableArea {
  constructor(private readonly memory: Memory) {}

  /** The running program's, or 0 before the first. */
  get psp(): number {
    return this.memory.word(inSda(SDA.psp));
  }

  set psp(segment: number) {
    this.memory.setWord(inSda(SDA.psp), segment);
  }

  /** The disk transfer area, where FCBs and searches put what they read. */
  get dta(): FarPointer {
    return { segment: this.memory.word(inSda(SDA.dta + 2)), offset: this.memory.word(inSda(SDA.dta)) };
  }

  set dta({ segment, offset }: FarPointer) {
    writeWords(this.memory, inSda(SDA.dta), offset, segment);
  }

  /** For function 59h. */
  noteError({ code, locus }: DosError): void {
    const [errorClass, action, usualLocus] = EXPLANATIONS[code];
    this.memory.setByte(inSda(SDA.locus), locus ?? usualLocus);
    writeWords(this.memory, inSda(SDA.error), code, (errorClass << 8) | action);
  }
}
