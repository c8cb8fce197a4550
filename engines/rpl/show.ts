// Objects in brief: the simple types as the calculator shows them in STD mode, and any other as its type. Stored checks cover
// these texts, so they are frozen.
import { characterOf } from './characters';
import { ADDRESSES, CELL, END_OF_COMPOSITE, endOf, type Peek, PROLOGUE, PROLOGUES, typeNameOf } from './objects';

export interface BinaryModes {
  readonly base: 2 | 8 | 10 | 16;
  readonly wordSize: number;
}

const EXPONENT_DIGITS = 3;
const MANTISSA_DIGITS = 12;
const LONGEST_BINARY = 16;
const BASE_LETTERS = { 2: 'b', 8: 'o', 10: 'd', 16: 'h' } as const;
/** Far more than a sound object needs. A damaged one can lead round in a circle. */
const MOST_READS = 1_000_000;
const DEEPEST_LIST = 200;
/** How the calculator shows a system object that has no form in User RPL. */
const UNKNOWN = 'external';

export const TYPE_NAMES: readonly string[] = [...PROLOGUES.map(typeNameOf), 'command', UNKNOWN] as string[];

/** The most significant first. */
function digitsAt(peek: Peek, address: number, count: number): string {
  return Array.from({ length: count }, (_, at) => peek(address + count - 1 - at, 1).toString(16)).join('');
}

/** Without an exponent if twelve digits are enough. */
function realText(peek: Peek, body: number): string | undefined {
  const digits = digitsAt(peek, body, EXPONENT_DIGITS + MANTISSA_DIGITS + 1);
  if (/\D/.test(digits)) return undefined;
  const mantissa = digits.slice(1, -EXPONENT_DIGITS).replace(/0+$/, '');
  if (mantissa === '') return '0';
  const sign = digits[0] === '0' ? '' : '-';
  const complement = Number(digits.slice(-EXPONENT_DIGITS));
  const exponent = complement < 500 ? complement : complement - 1000;
  if (exponent >= MANTISSA_DIGITS || mantissa.length - exponent - 1 > MANTISSA_DIGITS)
    return `${sign}${mantissa[0]}.${mantissa.slice(1)}E${exponent}`;
  if (exponent < 0) return `${sign}.${'0'.repeat(-exponent - 1)}${mantissa}`;
  const fraction = mantissa.slice(exponent + 1);
  return sign + mantissa.slice(0, exponent + 1).padEnd(exponent + 1, '0') + (fraction && `.${fraction}`);
}

function binaryText(peek: Peek, body: number, { base, wordSize }: BinaryModes): string {
  const nibbles = Math.min(LONGEST_BINARY, peek(body, CELL) - CELL);
  const value = BigInt.asUintN(wordSize, BigInt(`0x0${digitsAt(peek, body + CELL, Math.max(0, nibbles))}`));
  return `# ${value.toString(base).toUpperCase()}${BASE_LETTERS[base]}`;
}

export function charactersAt(peek: Peek, address: number, count: number): string {
  let text = '';
  for (let at = 0; at < count; at++) text += characterOf(peek(address + 2 * at, 2));
  return text;
}

/** Shows objects from one state of memory, with one limit on the work for all of them. */
export class Viewer {
  private readsLeft = MOST_READS;
  private readonly shown = new Map<number, string>();
  private readonly peek: Peek;
  /** Whether all that it has shown is just as the firmware would write it. */
  isExact = true;

  constructor(
    peek: Peek,
    private readonly modes: BinaryModes,
    /** A program in the firmware is one of the calculator's commands. */
    private readonly isFirmware: (address: number) => boolean,
  ) {
    this.peek = (address, nibbles) => {
      this.readsLeft--;
      return peek(address, nibbles);
    };
  }

  /** As on a level of the stack. */
  show(address: number): string {
    const text = this.shown.get(address) ?? this.textOf(address, 0);
    this.shown.set(address, text);
    return text;
  }

  typeAt(address: number): string {
    const prologue = this.peek(address, CELL);
    return prologue === PROLOGUE.program && this.isFirmware(address) ? 'command' : (typeNameOf(prologue) ?? UNKNOWN);
  }

  private textOf(address: number, depth: number): string {
    const text = this.readsLeft > 0 && depth <= DEEPEST_LIST ? this.simpleText(address, depth) : undefined;
    this.isExact &&= text !== undefined;
    return text ?? this.typeAt(address);
  }

  private simpleText(address: number, depth: number): string | undefined {
    const { peek } = this;
    const body = address + CELL;
    switch (peek(address, CELL)) {
      case PROLOGUE.real:
        return realText(peek, body);
      case PROLOGUE.binaryInteger:
        this.isExact &&= peek(body, CELL) <= CELL + LONGEST_BINARY;
        return binaryText(peek, body, this.modes);
      case PROLOGUE.string: {
        const characters = charactersAt(peek, body + CELL, (peek(body, CELL) - CELL) >> 1);
        // In a list, the firmware writes a string with a quote in it as a counted one.
        this.isExact &&= depth === 0 || !characters.includes('"');
        return `"${characters}"`;
      }
      case PROLOGUE.globalName:
      case PROLOGUE.localName: {
        const name = charactersAt(peek, body + 2, peek(body, 2));
        return depth === 0 ? `'${name}'` : name;
      }
      case PROLOGUE.list:
        return this.listText(body, depth + 1);
      default:
        return undefined;
    }
  }

  /** An element is an object, or a pointer to one. */
  private listText(body: number, depth: number): string | undefined {
    let text = '{ ';
    for (
      let at: number | undefined = body;
      at !== undefined && this.readsLeft > 0;
      at = endOf(this.peek, at, ADDRESSES)
    ) {
      const cell = this.peek(at, CELL);
      if (cell === END_OF_COMPOSITE) return `${text}}`;
      text += `${this.textOf(typeNameOf(cell) ? at : cell, depth)} `;
    }
    return undefined;
  }
}
