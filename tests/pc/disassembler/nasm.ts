// Has nasm assemble each text again. It must give the same bytes, or bytes that ndisasm reads as it does the original.

import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { scratch } from '../../support/cli';
import { program } from '../../support/needs';
import { documented, hasNoForm } from './encodings';
import { disassemblerOf, hexOf } from './support';

/** Each instruction has a slot in one segment. They keep clear of its ends, where a short jump would wrap. */
export const SLOT_BYTES = 32;
const SLOTS = 2000;
export const ORIGIN = 0x100;
const offsetOf = (slot) => ORIGIN + SLOT_BYTES * slot;

/** Gives the bytes of each `text` at its `offset`, which is within its slot. The last byte of a slot is their count. */
function assemble(tools, pieces) {
  const padTo = (offset) => `times ${offset - ORIGIN} - ($ - $$) db 0`;
  const lines = pieces.flatMap(({ text, offset }, slot) => [
    padTo(offset),
    `start${slot}: ${text}`,
    `end${slot}: ${padTo(offsetOf(slot + 1) - 1)}`,
    `db end${slot} - start${slot}`,
  ]);
  tools.files.write('all.asm', `bits 16\norg ${ORIGIN}\n${lines.join('\n')}\n`);
  execFileSync(tools.nasm, ['-w-all', '-o', 'all.bin', 'all.asm'], { cwd: tools.files.folder, stdio: 'pipe' });
  const image = Buffer.concat([Buffer.alloc(ORIGIN), tools.files.bytes('all.bin')]);
  return pieces.map(({ offset }, slot) => image.subarray(offset, offset + image[offsetOf(slot + 1) - 1]));
}

/** Gives ndisasm's `lines` for each piece of `bytes` at its `offset`. It is told to skip what lies between them. */
function read(tools, pieces) {
  const image = Buffer.alloc(offsetOf(SLOTS));
  const skips = [];
  let end = 0;
  for (const { offset, bytes } of pieces) {
    image.set(bytes, offset);
    skips.push('-k', `${end},${offset - end}`);
    end = offset + bytes.length;
  }
  tools.files.write('read.bin', image.subarray(0, end));
  const output = execFileSync(tools.ndisasm, ['-b', '16', ...skips, tools.files.path('read.bin')], {
    encoding: 'utf8',
  });
  const parts = output.split(/^.* skipping .*$/m).slice(1);
  expect(parts.length).toBe(pieces.length);
  const linesOf = (part) => Array.from(part.matchAll(/^\w{8} +\w+ +(.*)$/gm), (match) => match[1]);
  return pieces.map(({ bytes }, at) => ({ bytes, lines: linesOf(parts[at]) }));
}

/** Takes out of ndisasm's text what tells two encodings of one instruction apart. */
function normalised(text) {
  const hasDwords = /\b(e[abcd]x|e[sd]i|e[sb]p|dword|o32)\b/.test(text.replace(/\[.*\]/, ''));
  const extended = (_, sign, digits) => {
    const value = sign === '-' ? -Number(digits) : Number(digits);
    return `0x${(hasDwords ? value >>> 0 : value & 0xffff).toString(16)}`;
  };
  return (
    text
      // How long an immediate or a displacement is.
      .replace(/byte ([+-])(0x\w+)/, extended)
      .replace(/\b(byte|word) (0x\w+)$/, '$2')
      .replace(/,dword 0x/, ',0x')
      .replace(/o32 push 0x/, 'push dword 0x')
      .replace(/,1$/, ',0x1')
      .replace(/\b(short|near) /, '')
      .replace('+0x0]', ']')
      // Whether there is a SIB byte, and an index times 2 as a base and an index. With EBP, those differ in their segment.
      .replace(/\[dword (?=(.s:)?e([abcd]x|[sd]i|[sb]p))/, '[')
      .replace(/(?<=[[:])(e[abcd]x|e[sd]i)\*2/, '$1+$1')
      // Which of two registers is in the reg field. In the one-byte form, ndisasm does not show an idle 67h.
      .replace(/a32 (xchg \w+,\w+|nop)$/, '$1')
      .replace(/xchg (\w+),(\w+)$/, (_, first, second) => `xchg ${[first, second].sort()}`)
      .replace('xchg ax,ax', 'nop')
      .replace('xchg eax,eax', 'o32 nop')
      .replace(' to st0', ' st0')
      // Later processors' names for these prefixes.
      .replace('xacquire', 'repne')
      .replace('xrelease', 'rep')
      .replace(/^(.*)pause/, 'rep $1nop')
  );
}

/** Bytes that ndisasm cannot read as one instruction, such as POP CS, must be the same bytes. */
function areAlike(ours, theirs) {
  const [ourText, theirText] = [ours, theirs].map(({ lines }) => normalised(lines.join('; ')));
  const areRead = [ours, theirs].every(({ lines }) => lines.length === 1 && !lines[0].startsWith('db '));
  return ourText === theirText && (areRead || hexOf(ours.bytes) === hexOf(theirs.bytes));
}

function pieceOf(disassembler, model, bytes, slot) {
  const { text, length } = disassembler.at(bytes, offsetOf(slot));
  const rewritten = documented(model, bytes);
  const dropped = bytes.length - rewritten.length;
  return {
    text,
    original: bytes.subarray(0, length),
    rewritten: rewritten.slice(0, length - dropped),
    // With fewer prefixes it starts later, so that a relative jump goes to the same place.
    offset: offsetOf(slot) + dropped,
    isFormless: hasNoForm(model, bytes),
  };
}

function confirmBatch(tools, pieces, { counts, faults }) {
  const refuse = ({ original, text }, why) => faults.push(`${hexOf(original)} ${text}: ${why}`);
  const doubtful = [];
  for (const [slot, assembled] of assemble(tools, pieces).entries()) {
    const piece = pieces[slot];
    const isData = piece.text.startsWith('db ');
    if (isData !== piece.isFormless) refuse(piece, isData ? 'it has a form' : 'it has no form');
    else if (assembled.equals(piece.original)) counts[isData ? 'data' : 'sameBytes']++;
    else if (isData) refuse(piece, 'those are other bytes');
    else doubtful.push({ ...piece, assembled });
  }
  const ourPieces = doubtful.map(({ offset, assembled }) => ({ offset, bytes: assembled }));
  const theirPieces = doubtful.map(({ offset, rewritten }) => ({ offset, bytes: rewritten }));
  const ours = read(tools, ourPieces);
  const theirs = read(tools, theirPieces);
  for (const [at, piece] of doubtful.entries()) {
    const isRewritten = hexOf(piece.rewritten) !== hexOf(piece.original);
    if (areAlike(ours[at], theirs[at])) counts[isRewritten ? 'rewritten' : 'sameReading']++;
    else refuse(piece, `ndisasm reads "${ours[at].lines.join('; ')}", not "${theirs[at].lines.join('; ')}"`);
  }
}

/**
 * Counts the cases by how each was confirmed: by the same bytes, by the same reading, by the same reading once an alias or
 * the prefixes have been rewritten, or as data that has no form.
 */
export function confirm(context, model, cases, disassembler = disassemblerOf(model)) {
  const tools = { nasm: program(context, 'nasm'), ndisasm: program(context, 'ndisasm'), files: scratch() };
  const outcome = { counts: { sameBytes: 0, sameReading: 0, rewritten: 0, data: 0 }, faults: [] };
  for (let first = 0; first < cases.length; first += SLOTS) {
    const batch = cases.slice(first, first + SLOTS);
    const pieces = batch.map(({ bytes }, slot) => pieceOf(disassembler, model, bytes, slot));
    confirmBatch(tools, pieces, outcome);
  }
  return outcome;
}
