// The body of a WebAssembly function, as the processors' translators write it: locals, blocks, branches and calls. The
// arithmetic of each width is in `i32.ts` and `i64.ts`. Left out: floats, vectors and globals.

declare const LEAVES: unique symbol;

export type Bits = 32 | 64;
/**
 * A piece of code, with what it leaves on the stack as part of its type. It is a character a byte, since joining strings is
 * the quickest way to put many small pieces together. A character above 255 marks where a block opens or closes, or stands
 * for the depth of one, which is known only when the code is whole.
 */
export type Piece<Leaves extends Bits | 'nothing'> = string & { readonly [LEAVES]: Leaves };
export type Statement = Piece<'nothing'>;
/** Statements, one after another. */
export type Code = Statement | readonly Code[];
/** Bytes in any nesting, for this folder's own use. */
export type Bytes = string | readonly Bytes[];
/** What arithmetic takes. A bare number is a constant of its width. */
export type Term<B extends Bits> = Piece<B> | number;
/** Names a block or a loop, for a branch to leave or repeat. It is from 1 to 16,383, and none may enclose its like. */
export type Label = number;

export const bytes: (...values: number[]) => string = String.fromCharCode;
const CLOSES = 0x100;
const OPENS = 0x4000;
const DEPTH_OF = 0x8000;
const UNNAMED: Label = 0;
// biome-ignore format: a row a kind
const OPCODE = {
  block: 0x02, loop: 0x03, if: 0x04, else: 0x05, end: 0x0b,
  branch: 0x0c, branchByTable: 0x0e, call: 0x10, callIndirect: 0x11,
  get: 0x20, set: 0x21,
} as const;
const NO_RESULT = 0x40;
const I32 = 0x7f;
const CLOSE: string = bytes(OPCODE.end, CLOSES);

export function joined(code: Bytes): string {
  if (typeof code === 'string') return code;
  let text = '';
  for (let at = 0; at < code.length; at++) text += joined(code[at]);
  return text;
}

/** In LEB128, as is `signed`. */
export function unsigned(value: number): string {
  return value < 0x80 ? bytes(value) : bytes((value & 0x7f) | 0x80) + unsigned(value >>> 7);
}

export function signed(value: number | bigint): string {
  const low = typeof value === 'number' ? value & 0x7f : Number(value & 0x7fn);
  if (value >= -0x40 && value < 0x40) return bytes(low);
  return bytes(low | 0x80) + signed(typeof value === 'number' ? Math.floor(value / 0x80) : value >> 7n);
}

/** The one place where bytes are given a type. */
export function piece<Leaves extends Bits | 'nothing'>(code: string): Piece<Leaves> {
  return code as Piece<Leaves>;
}

/** Of more than two terms, it goes from left to right. */
export type Operator<In extends Bits, Out extends Bits> = (first: Term<In>, ...others: Term<In>[]) => Piece<Out>;

export function operatorOf<In extends Bits, Out extends Bits>(
  opcode: number,
  valueFor: (term: Term<In>) => Piece<In>,
): Operator<In, Out> {
  const operation = bytes(opcode);
  return (first, ...others) => {
    let code: string = valueFor(first);
    for (const other of others) code += valueFor(other) + operation;
    return piece(code);
  };
}

/** A load or a store, which promises no alignment. */
export const access = (opcode: number, address: number): string => bytes(opcode, 0) + unsigned(address);

export const getLocal = <B extends Bits>(local: number): Piece<B> => piece(bytes(OPCODE.get, local));
export const setLocal = (local: number, value: Piece<Bits>): Statement => piece(value + bytes(OPCODE.set, local));

/** By its place among the module's helpers. */
export function call<Leaves extends Bits | 'nothing'>(helper: number, args: readonly Piece<Bits>[]): Piece<Leaves> {
  return piece(joined(args) + bytes(OPCODE.call, helper));
}

/** Calls a function of the table, which has the same signature as the caller. */
export function callFromTable(index: Piece<32>, ...args: Piece<Bits>[]): Statement {
  return piece(joined(args) + index + bytes(OPCODE.callIndirect, 0, 0));
}

const opening = (opcode: number, label: Label): string => bytes(opcode, NO_RESULT, OPENS + label);

export const block = (label: Label, body: Code): Statement =>
  piece(opening(OPCODE.block, label) + joined(body) + CLOSE);
export const loop = (label: Label, body: Code): Statement => piece(opening(OPCODE.loop, label) + joined(body) + CLOSE);
export const branch = (label: Label): Statement => piece(bytes(OPCODE.branch, DEPTH_OF + label));

export function when(condition: Piece<32>, then: Code, otherwise?: Code): Statement {
  const rest = otherwise ? bytes(OPCODE.else) + joined(otherwise) : '';
  return piece(condition + opening(OPCODE.if, UNNAMED) + joined(then) + rest + CLOSE);
}

/** Works out only the value that the condition picks. */
export function either(condition: Piece<32>, yes: Piece<32>, no: Piece<32>): Piece<32> {
  return piece(condition + bytes(OPCODE.if, I32, OPENS + UNNAMED) + yes + bytes(OPCODE.else) + no + CLOSE);
}

/** Goes to the case that the index picks. Each runs on into the next, and can branch to the label of any later one. */
export function cases(index: Piece<32>, labels: readonly Label[], bodies: readonly Code[]): Statement {
  const table = [unsigned(labels.length - 1), labels.map((label) => bytes(DEPTH_OF + label))];
  return piece(
    joined([
      labels.toReversed().map((label) => opening(OPCODE.block, label)),
      [index, bytes(OPCODE.branchByTable), table],
      bodies.map((body) => [CLOSE, body]),
    ]),
  );
}

/** Ends a function's body. Each branch's depth goes in, as two bytes, and the marks are dropped. */
export function finished(body: Bytes): Uint8Array {
  const code = joined([body, bytes(OPCODE.end)]);
  const result = new Uint8Array(2 * code.length);
  const levels = new Uint16Array(OPENS);
  let length = 0;
  let level = 0;
  for (let at = 0; at < code.length; at++) {
    const unit = code.charCodeAt(at);
    if (unit < CLOSES) result[length++] = unit;
    else if (unit === CLOSES) level--;
    else if (unit < DEPTH_OF) levels[unit - OPENS] = ++level;
    else {
      const depth = level - levels[unit - DEPTH_OF];
      result[length++] = depth | 0x80;
      result[length++] = depth >> 7;
    }
  }
  return result.subarray(0, length);
}
