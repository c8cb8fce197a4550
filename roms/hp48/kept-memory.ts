// What the players keep of a sleeping calculator between runs: its RAM and its registers, and nothing of its ROM.
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import type { SaturnCalculator } from '../../hardware/hp48sx/saturn/calculator';
import type { FirmwareImage } from '../../hardware/hp48sx/saturn/image';
import { digest } from '../../hardware/rig/digest';
import { decodeText } from '../../hardware/rig/text';
import { putBackBorrowings, takeOutBorrowings } from './borrowings';
import { RplMemory } from './rpl-memory';

const TITLE = 'keyreel hp48 memory 1';
const FORM = new RegExp(`^\\s*${TITLE}\\s+revision (\\w)\\s+digest (\\w+)\\s+([\\w+/=\\s]+)$`);
const LINE = /.{1,120}/g;
/** The bytes are the chip's own state, these, the RAM, and what that had borrowed from the ROM. */
const SWITCHES = ['isInService', 'areKeysAllowed'] as const;

export interface KeptMemory {
  readonly revision: string;
  readonly bytes: Uint8Array;
  /** The file itself. */
  readonly text: string;
}

const damaged = (): SyntaxError => new SyntaxError("the calculator's memory in this file is damaged");

export function writeMemory(machine: SaturnCalculator, { revision, rom }: FirmwareImage): string {
  const ram = machine.memory.ram.slice().fill(0, ...new RplMemory(machine).freeBytes);
  const borrowings = takeOutBorrowings(ram, rom);
  const switches = SWITCHES.map((name) => Number(machine.interrupts.state[name]));
  const bytes = Uint8Array.from([...machine.processor.chip, ...switches, ...ram, ...borrowings]);
  return `${[TITLE, `revision ${revision}`, `digest ${digest(bytes)}`, ...(toBase64(bytes).match(LINE) ?? [])].join('\n')}\n`;
}

export function parseMemory(file: Uint8Array): KeptMemory {
  const text = decodeText(file);
  const [, revision, sum, base64] = FORM.exec(text) ?? [];
  if (!revision) throw new SyntaxError("this is not a calculator's memory as keyreel keeps it");
  const bytes = fromBase64(base64.replace(/\s/g, ''));
  if (digest(bytes) !== sum) throw damaged();
  return { revision, bytes, text };
}

export function restoreMemory(machine: SaturnCalculator, { bytes }: KeptMemory, { rom }: FirmwareImage): void {
  const { processor, memory, interrupts } = machine;
  const ramStart = processor.chip.length + SWITCHES.length;
  const ramEnd = ramStart + memory.ram.length;
  if (bytes.length < ramEnd) throw damaged();
  processor.chip.set(bytes.subarray(0, processor.chip.length));
  memory.ram.set(bytes.subarray(ramStart, ramEnd));
  putBackBorrowings(memory.ram, rom, bytes.subarray(ramEnd));
  if (!processor.isSound) throw damaged();
  for (const [at, name] of SWITCHES.entries()) interrupts.state[name] = bytes[processor.chip.length + at] !== 0;
  interrupts.state.isAsleep = true;
  machine.matrix.writeOut(processor.get('out'));
}
