// Whether two objects are the same to a user. Their nibbles do not tell: where one holds a small number, the other may hold a
// pointer to that number in the firmware.
import {
  ADDRESSES,
  afterName,
  CELL,
  DIRECTORY_HEAD,
  digitsOf,
  END_OF_COMPOSITE,
  endOf,
  isComposite,
  type Peek,
  PROLOGUE,
  peekInto,
  typeNameOf,
  variablesAt,
} from './objects';

const DEEPEST = 200;

/**
 * A text that two objects share just if they are the same. With `ignoresFormulas`, the numbers and operators of algebraics
 * and units are left out, since one formula can be built in several ways, as `-2` or as `2 NEG`.
 */
export function formOf(object: Uint8Array, firmware: Peek, ignoresFormulas = false): string {
  const parts: string[] = [];
  const addNibbles = (peek: Peek, start: number, end: number): number =>
    parts.push(digitsOf(Array.from({ length: end - start }, (_, at) => peek(start + at, 1))));
  const add = (peek: Peek, start: number, end: number, depth: number, isInFormula: boolean): void => {
    const prologue = peek(start, CELL);
    const addInner = (from: Peek, at: number, to: number, isFormula = isInFormula): void =>
      add(from, at, to, depth + 1, isFormula);
    const isData =
      !typeNameOf(prologue) && typeNameOf(firmware(prologue, CELL)) && firmware(prologue, CELL) !== PROLOGUE.program;
    const pointedEnd = isData ? endOf(firmware, prologue, ADDRESSES) : undefined;
    const variables = prologue === PROLOGUE.directory ? variablesAt(peek, start + DIRECTORY_HEAD, end) : undefined;
    if (depth > DEEPEST) addNibbles(peek, start, end);
    else if (pointedEnd) addInner(firmware, prologue, pointedEnd);
    else if (isComposite(prologue)) {
      const isFormula = ignoresFormulas && (prologue === PROLOGUE.algebraic || prologue === PROLOGUE.unit);
      addNibbles(peek, start, start + CELL);
      for (let at = start + CELL; at < end - CELL; ) {
        const next = endOf(peek, at, end) ?? end;
        addInner(peek, at, next, isInFormula || isFormula);
        at = next;
      }
      parts.push(String(END_OF_COMPOSITE));
    } else if (prologue === PROLOGUE.tagged) {
      addNibbles(peek, start, afterName(peek, start + CELL));
      addInner(peek, afterName(peek, start + CELL), end);
    } else if (variables) {
      addNibbles(peek, start, start + DIRECTORY_HEAD);
      for (const variable of variables) {
        addNibbles(peek, variable.name[0] - 2, variable.start);
        addInner(peek, variable.start, variable.end);
      }
      parts.push(String(END_OF_COMPOSITE));
    } else if (!isInFormula || (typeNameOf(prologue) && prologue !== PROLOGUE.real)) addNibbles(peek, start, end);
  };
  add(peekInto(object), 0, object.length, 0, false);
  return parts.join(' ');
}
