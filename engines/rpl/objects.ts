// RPL objects in memory: a prologue of five nibbles that names the type, and then the body.

/** Reads up to seven nibbles as a number, the least significant first. */
export type Peek = (address: number, nibbles: number) => number;

/** The nibbles of an address, a prologue or a length. */
export const CELL = 5;
export const ADDRESSES = 0x100000;
export const END_OF_COMPOSITE = 0x0312b;
export const PROLOGUE = {
  real: 0x02933,
  string: 0x02a2c,
  binaryInteger: 0x02a4e,
  list: 0x02a74,
  directory: 0x02a96,
  algebraic: 0x02ab8,
  unit: 0x02ada,
  tagged: 0x02afc,
  library: 0x02b40,
  program: 0x02d9d,
  code: 0x02dcc,
  globalName: 0x02e48,
  localName: 0x02e6d,
} as const;

/** How the end of an object is found: it has a fixed size, or a body of one of these forms. */
type Shape = number | 'length' | 'name' | 'tagged' | 'composite' | 'directory';

const TYPES: ReadonlyMap<number, readonly [name: string, shape: Shape]> = new Map([
  [0x02911, ['system binary', 10]],
  [PROLOGUE.real, ['real', 21]],
  [0x02955, ['long real', 26]],
  [0x02977, ['complex', 37]],
  [0x0299d, ['long complex', 47]],
  [0x029bf, ['character', 7]],
  [0x029e8, ['array', 'length']],
  [0x02a0a, ['linked array', 'length']],
  [PROLOGUE.string, ['string', 'length']],
  [PROLOGUE.binaryInteger, ['binary integer', 'length']],
  [PROLOGUE.list, ['list', 'composite']],
  [PROLOGUE.directory, ['directory', 'directory']],
  [PROLOGUE.algebraic, ['algebraic', 'composite']],
  [PROLOGUE.unit, ['unit', 'composite']],
  [PROLOGUE.tagged, ['tagged', 'tagged']],
  [0x02b1e, ['GROB', 'length']],
  [PROLOGUE.library, ['library', 'length']],
  [0x02b62, ['backup', 'length']],
  [0x02b88, ['library data', 'length']],
  [0x02baa, ['extended pointer', 15]],
  [PROLOGUE.program, ['program', 'composite']],
  [PROLOGUE.code, ['code', 'length']],
  [PROLOGUE.globalName, ['global name', 'name']],
  [PROLOGUE.localName, ['local name', 'name']],
  [0x02e92, ['library command', 11]],
]);

/** The nibbles of a directory's prologue and library number. The offset of its last variable follows them. */
export const DIRECTORY_HEAD = 8;

/** `undefined` if these five nibbles are not a prologue, and so are a pointer. */
export function typeNameOf(prologue: number): string | undefined {
  return TYPES.get(prologue)?.[0];
}

export const isComposite = (prologue: number): boolean => TYPES.get(prologue)?.[1] === 'composite';
export const PROLOGUES: readonly number[] = [...TYPES.keys()];

export function afterName(peek: Peek, address: number): number {
  return address + 2 + 2 * peek(address, 2);
}

/** In a directory, a name is followed by its length again, unless it is empty. */
function afterVariableName(peek: Peek, address: number): number {
  return afterName(peek, address) + (peek(address, 2) > 0 ? 2 : 0);
}

/** The address after an object or a pointer. `undefined` if it is damaged, or does not end by `limit`. */
export function endOf(peek: Peek, address: number, limit: number): number | undefined {
  let at = address;
  let openComposites = 0;
  while (at + CELL <= limit) {
    const prologue = peek(at, CELL);
    const shape = TYPES.get(prologue)?.[1] ?? CELL;
    const body = at + CELL;
    // A tag and a directory each end with an object, so the walk goes on from that.
    let objectFollows = shape === 'tagged';
    if (typeof shape === 'number') at += shape;
    else if (shape === 'name' || shape === 'tagged') at = afterName(peek, body);
    else if (shape === 'composite') at = body;
    else if (shape === 'length') {
      if (peek(body, CELL) < CELL) return undefined;
      at = body + peek(body, CELL);
    } else {
      const offset = peek(at + DIRECTORY_HEAD, CELL);
      objectFollows = offset !== 0;
      at = objectFollows ? afterVariableName(peek, at + DIRECTORY_HEAD + offset) : at + DIRECTORY_HEAD + CELL;
    }
    if (shape === 'composite') openComposites++;
    else if (prologue === END_OF_COMPOSITE && openComposites > 0) openComposites--;
    if (openComposites === 0 && !objectFollows) return at <= limit ? at : undefined;
  }
  return undefined;
}

export interface Variable {
  /** The address of its first character, and their count. */
  readonly name: readonly [address: number, length: number];
  readonly start: number;
  readonly end: number;
}

/**
 * A directory's variables, oldest first, or `undefined` if it is damaged. `head` is the address of its last one's
 * offset.
 */
export function variablesAt(peek: Peek, head: number, limit: number): Variable[] | undefined {
  const last = head + peek(head, CELL);
  const variables: Variable[] = [];
  // Each name follows a cell with the offset back to the previous name.
  for (let at = head + 2 * CELL; last > head && at <= last; ) {
    const start = afterVariableName(peek, at);
    const end = endOf(peek, start, limit);
    if (end === undefined) return undefined;
    variables.push({ name: [at + 2, peek(at, 2)], start, end });
    at = end + CELL;
  }
  return variables;
}

/** Reads from an array with one nibble per byte. Past its end are zeros. */
export function peekInto(nibbles: Uint8Array): Peek {
  return (address, count) => {
    let value = 0;
    for (let at = count - 1; at >= 0; at--) value = (value << 4) | (nibbles[address + at] ?? 0);
    return value;
  };
}

/** The same, for two nibbles a byte. */
export function peekIntoBytes(bytes: Uint8Array): Peek {
  return (address, count) => {
    let value = 0;
    for (let at = address + count - 1; at >= address; at--)
      value = (value << 4) | ((bytes[at >> 1] >> (4 * (at & 1))) & 0xf);
    return value;
  };
}

/** An odd count is padded with 0. */
export function bytesOfNibbles(nibbles: ArrayLike<number>): Uint8Array {
  return new Uint8Array((nibbles.length + 1) >> 1).map((_, at) => nibbles[2 * at] | (nibbles[2 * at + 1] << 4));
}

/** The processor's own CRC. Nibbles that end with theirs, the lowest first, have 0. */
export function crcOf(nibbles: Uint8Array): number {
  return nibbles.reduce((crc, nibble) => (crc >> 4) ^ (((crc ^ nibble) & 0xf) * 0x1081), 0);
}

/** In hexadecimal, in the order of their addresses. */
export function digitsOf(nibbles: ArrayLike<number>): string {
  return Array.from(nibbles, (nibble) => '0123456789ABCDEF'[nibble]).join('');
}

export function nibblesOfBytes(bytes: Uint8Array): Uint8Array {
  return new Uint8Array(2 * bytes.length).map((_, at) => (bytes[at >> 1] >> (4 * (at & 1))) & 0xf);
}

export function cellOf(value: number, nibbles: number = CELL): number[] {
  return Array.from({ length: nibbles }, (_, at) => (value >> (4 * at)) & 0xf);
}

export function stringObject(characters: Uint8Array): Uint8Array {
  const object = new Uint8Array(2 * CELL + 2 * characters.length);
  object.set([...cellOf(PROLOGUE.string), ...cellOf(CELL + 2 * characters.length)]);
  object.set(nibblesOfBytes(characters), 2 * CELL);
  return object;
}
