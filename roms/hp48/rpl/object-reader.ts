// The objects on the stack and in variables. While the firmware is busy they cannot be read, so then they are as they were when
// it was last idle.
import { characterOf } from '../../../engines/rpl/characters';
import { CELL, cellOf, PROLOGUE, typeNameOf } from '../../../engines/rpl/objects';
import { withLinesJoined } from '../../../engines/rpl/source';
import { digest } from '../../../hardware/rig/base/digest';
import { decompile } from './decompiler';
import { holdsObject } from './holds-object';
import type { RplMemory } from './memory';
import { type MemoryCopy, Spare } from './spare';
import { findVariable } from './variables';

/** A level of the stack, or a variable's name. */
export type Place = number | string;

export interface Summary {
  readonly type: string;
  /** As checks have it: the text of a simple object, and otherwise its type. */
  readonly brief: string;
  /** Whether that is all of its text. */
  readonly isSimple: boolean;
}

interface Calculator {
  /** Its own memory, if that has been changed since the last copy and can be read. */
  readonly fresherMemory: RplMemory | undefined;
  readonly lastCopy: MemoryCopy | undefined;
  copyNow(): MemoryCopy;
}

const MOST_KEPT = 256;
/** In nibbles: a long complex number. */
const LONGEST_CONSTANT = 47;

function addressOf(memory: RplMemory, place: Place): number | undefined {
  return typeof place === 'number' ? memory.levels()[place - 1] : findVariable(memory, place);
}

function summaryAt(memory: RplMemory, address: number): Summary {
  const viewer = memory.viewer();
  return { type: viewer.typeAt(address), brief: viewer.show(address), isSimple: viewer.isExact };
}

/** The firmware stays in the firmware: an object of its own is given as a pointer, unless it is a small constant. */
function nibblesAt(memory: RplMemory, address: number): Uint8Array | undefined {
  const prologue = memory.peek(address, CELL);
  const end = memory.endOfObject(address);
  const isCode = prologue === PROLOGUE.program || prologue === PROLOGUE.code || !typeNameOf(prologue);
  const isConstant = !isCode && end !== undefined && end - address <= LONGEST_CONSTANT;
  if (memory.isFirmware(address) && !isConstant) return Uint8Array.from(cellOf(address));
  return end === undefined ? undefined : memory.nibbles(address, end);
}

export class ObjectReader {
  /** A wait asks after every tick. */
  private readonly answers = new WeakMap<MemoryCopy, Map<string, unknown>>();
  private readonly fromFirmware = new Map<string, unknown>();

  constructor(private readonly calculator: Calculator) {}

  /** The memory that the objects are from. There is one if there is an object. */
  get copy(): MemoryCopy {
    const { calculator } = this;
    return (calculator.fresherMemory ? undefined : calculator.lastCopy) ?? calculator.copyNow();
  }

  /** Nothing if the place is empty. */
  summary(place: Place): Summary | undefined {
    return this.ask('summary', place, summaryAt);
  }

  /** Nothing if the place is empty, or its object is damaged. */
  nibbles(place: Place): Uint8Array | undefined {
    return this.ask('nibbles', place, nibblesAt);
  }

  /** The firmware's own text, on one line. Nothing if there is no object, or too little memory for its text. */
  text(place: Place): string | undefined {
    const summary = this.summary(place);
    if (!summary || summary.isSimple) return summary?.brief;
    return this.askFirmware('text', place, (object) => {
      const characters = decompile(object, 'toRead', this.copy);
      return characters && withLinesJoined(Array.from(characters, characterOf).join(''));
    });
  }

  /** Whether this file would load as the object that is there. */
  isLike(place: Place, file: Uint8Array): boolean {
    return this.askFirmware(`like ${digest(file)}`, place, (object) => holdsObject(file, object, this.copy)) ?? false;
  }

  /** That takes some milliseconds, so each answer is kept for as long as the object is the same. */
  private askFirmware<T>(question: string, place: Place, answer: (object: Uint8Array) => T): T | undefined {
    const { fromFirmware } = this;
    const object = this.nibbles(place);
    if (!object) return undefined;
    // An answer also depends on the base, and on the libraries that name commands.
    const facts = this.ask(
      'facts',
      place,
      (memory) => `${digest(object)} ${memory.flags.system} ${memory.directories.port0}`,
    );
    const key = `${question} ${facts}`;
    if (fromFirmware.size > MOST_KEPT) fromFirmware.clear();
    if (!fromFirmware.has(key)) fromFirmware.set(key, answer(object));
    return fromFirmware.get(key) as T;
  }

  private ask<T>(question: string, place: Place, answer: (memory: RplMemory, address: number) => T): T | undefined {
    const { fresherMemory, lastCopy } = this.calculator;
    const look = (memory: RplMemory): T | undefined => {
      const address = addressOf(memory, place);
      return address === undefined ? undefined : answer(memory, address);
    };
    if (fresherMemory || !lastCopy) return fresherMemory && look(fresherMemory);
    const answers = this.answers.get(lastCopy) ?? new Map<string, unknown>();
    this.answers.set(lastCopy, answers);
    const key = `${question} ${typeof place} ${place}`;
    if (!answers.has(key)) answers.set(key, Spare.asleep(lastCopy, look));
    return answers.get(key) as T | undefined;
  }
}
