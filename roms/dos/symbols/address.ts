// Addresses as people write them: `B800:0000`, `count`, `ds:0496`, `es:di`, `table+bx+4`.

import type { Name } from '../../../engines/symbols/base/symbols';
import { quote, unknownName } from '../../../hardware/rig/base/input-error';
import type { Load, Loads } from './load';

const SEGMENTS = ['cs', 'ds', 'es', 'ss', 'fs', 'gs'] as const;
const POINTERS = ['ax', 'bx', 'cx', 'dx', 'si', 'di', 'bp', 'sp', 'ip'] as const;

export type AddressRegisters = Readonly<Record<(typeof SEGMENTS | typeof POINTERS)[number], number>>;

export interface Address {
  readonly segment?: number | (typeof SEGMENTS)[number];
  readonly symbol?: string;
  readonly registers: readonly (typeof POINTERS)[number][];
  readonly displacement: number;
}

export interface Resolved {
  readonly segment: number;
  readonly offset: number;
  /** Of the variable, if the address is just its name. */
  readonly size?: number;
}

const HEXADECIMAL = /^(?:0x)?([\da-f]{1,4})h?$/;
const SYMBOL = /^[a-z_.?@$][\w.?@$#~]*$/;

const oneOf = <T extends string>(names: readonly T[], word: string): T | undefined =>
  names.find((name) => name === word);

function hexadecimal(word: string): number | undefined {
  const digits = HEXADECIMAL.exec(word)?.[1];
  return digits === undefined ? undefined : Number.parseInt(digits, 16);
}

/** What is added is written as for an assembler, so it is decimal unless it says otherwise. */
function addend(word: string): number | undefined {
  if (/^\d{1,5}$/.test(word)) return Number(word);
  return /^(0x.*|\d.*h)$/.test(word) ? hexadecimal(word.replace(/^0(?=[a-f].{3}h)/, '')) : undefined;
}

/** Nothing if it is no address. A first term that could be a number or a name is a number if a segment is given. */
export function parseAddress(text: string): Address | undefined {
  const [, before, sum] = /^(?:([^:]+):)?([^:]+)$/.exec(text.toLowerCase().replace(/\s/g, '')) ?? [];
  const segment = before === undefined ? undefined : (oneOf(SEGMENTS, before) ?? hexadecimal(before));
  if (sum === undefined || (before !== undefined && segment === undefined)) return undefined;
  const registers: (typeof POINTERS)[number][] = [];
  let symbol: string | undefined;
  let displacement = 0;
  for (const [at, term] of sum.split(/(?=[+-])/).entries()) {
    const word = at === 0 ? term : term.slice(1);
    const isTakenAway = term.startsWith('-');
    const number = at === 0 ? segment !== undefined && hexadecimal(word) : addend(word);
    const register = oneOf(POINTERS, word);
    if (typeof number === 'number') displacement += isTakenAway ? -number : number;
    else if (register && !isTakenAway) registers.push(register);
    else if (SYMBOL.test(word) && !isTakenAway && symbol === undefined) symbol = word;
    else return undefined;
  }
  return { segment, symbol, registers, displacement };
}

/** In the latest program that has it. */
function findSymbol(word: string, loads: Loads): { readonly name: Name; readonly load: Load } | undefined {
  for (const load of loads) {
    const names = load.symbols.namesLike(word);
    if (names.some(({ place }) => place !== names[0].place))
      throw new SyntaxError(
        `${load.path} has more than one symbol ${quote(word)}, in any letter case; give its address`,
      );
    if (names.length > 0) return { name: names[0], load };
  }
  return undefined;
}

/** Nothing if no program that has been loaded has its symbol. */
export function resolveAddress(address: Address, values: AddressRegisters, loads: Loads): Resolved | undefined {
  const { symbol, registers, displacement } = address;
  const found = symbol === undefined ? undefined : findSymbol(symbol, loads);
  if (symbol !== undefined && !found) return undefined;
  const isOnStack = registers.includes('bp') || registers.includes('sp');
  const usual = found ? (found.load.start + found.name.frame) >> 4 : values[isOnStack ? 'ss' : 'ds'];
  const base = found ? found.load.start + found.name.place - 16 * usual : 0;
  const { segment = usual } = address;
  return {
    segment: typeof segment === 'number' ? segment : values[segment],
    offset: registers.reduce((sum, name) => sum + values[name], base + displacement) & 0xffff,
    size: registers.length === 0 && displacement === 0 ? found?.load.symbols.sizeOf(found.name) : undefined,
  };
}

export function unknownSymbol({ symbol = '' }: Address, loads: Loads): SyntaxError {
  const tables = loads.map(({ symbols }) => symbols);
  const [warning] = tables.flatMap(({ warnings }) => warnings);
  const names = tables.flatMap((table) => table.names.map(({ name }) => name));
  if (warning !== undefined) return new SyntaxError(`there is no symbol ${quote(symbol)}; ${warning}`);
  if (names.length > 0) return unknownName('symbol', symbol, names);
  return new SyntaxError(
    `there is no symbol ${quote(symbol)}, since the program has no NAME.lst or NAME.map beside it; "set symbols FILE" names another`,
  );
}
