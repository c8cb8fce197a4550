import { lookUp, quote, unknownName } from '../base/input-error';
import { textDifference } from '../base/shown-differences';
import { probeNamed, shownValue } from '../contract/probes';
import type { Expected, Probe, ProbeValue, Program, Rom } from '../contract/rom';
import { argumentsOf, refuseRunOn, wholeValue } from './words';

const OPERATORS = {
  '=': (a: number, b: number): boolean => a === b,
  '!=': (a: number, b: number): boolean => a !== b,
  '<': (a: number, b: number): boolean => a < b,
  '<=': (a: number, b: number): boolean => a <= b,
  '>': (a: number, b: number): boolean => a > b,
  '>=': (a: number, b: number): boolean => a >= b,
};

/** `PROBE OP VALUE`. */
export interface Condition extends Expected {
  readonly name: string;
  readonly probe: Probe<Program>;
  readonly operator: keyof typeof OPERATORS;
}

export const LARGEST_EXACT_EXPONENT = 300;
const ASSEMBLERS_HEX = /^(\d[\da-f]*)h$/i;

function numberIn(text: string): number {
  return /^([+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?|0x[\da-f]+)$/i.test(text) ? Number(text) : Number.NaN;
}

/** Two written numbers, on one scale. A calculator's may be too large or too small for a double. */
export function comparable(one: string, other: string): number[] {
  const parts = [one, other].map((text) => {
    const [, mantissa = String(numberIn(text)), exponent = '0'] = /^([^x]*)e([+-]?\d+)$/i.exec(text) ?? [];
    return { text, mantissa, exponent: numberIn(mantissa) === 0 ? Number.NEGATIVE_INFINITY : Number(exponent) };
  });
  const scale = Math.max(...parts.map(({ exponent }) => exponent));
  if (Math.abs(scale) <= LARGEST_EXACT_EXPONENT) return parts.map(({ text }) => numberIn(text));
  return parts.map(({ mantissa, exponent }) =>
    numberIn(Number.isFinite(exponent) ? `${mantissa}e${exponent - scale}` : '0'),
  );
}

const isOrdering = ({ operator }: Condition): boolean => /[<>]/.test(operator);

export function matches({ value, isBare }: Expected, text: string): boolean {
  return isBare ? text.toLowerCase() === value.toLowerCase() : text === value;
}

/** Refuses a comparison whose outcome is the same whatever the game does. */
function checkMeaning(condition: Condition): void {
  const { name, probe, operator, value, isBare, number } = condition;
  const { values, pattern, type = values && 'text' } = probe;
  const isNumber = !Number.isNaN(number);
  if (values && !values.some((word) => matches(condition, word))) throw unknownName(`value of ${name}`, value, values);
  if (isOrdering(condition) && !isNumber) throw new SyntaxError(`${operator} needs a number, found ${quote(value)}`);
  if (isOrdering(condition) && type === 'text') throw new SyntaxError(`${name} is text, so it takes only = and !=`);
  if (isOrdering(condition) || (isNumber && type === 'mixed')) return;
  if (type === 'integer' ? !Number.isInteger(number) : type === 'number' && !isNumber) {
    throw new SyntaxError(`${name} is a ${type === 'integer' ? 'whole ' : ''}number, so it is never ${quote(value)}`);
  }
  if (pattern && !new RegExp(pattern.source, isBare ? 'i' : '').test(value)) {
    throw new SyntaxError(`${name} is never ${quote(value)}; it is ${probe.help}`);
  }
}

export function parseCondition(text: string, rom: Rom): Condition {
  if (/^[^=!<>]+[=!<>]+$/.test(text))
    throw new SyntaxError(`expected a value after ${quote(text)}; # starts a comment, so write a colour as 0xRRGGBB`);
  // Spaces may stand within a name's brackets.
  const parts = /^([^\s=!<>[]+\[[^\]=!<>]*\]|[^\s=!<>]+)\s*([=!<>]+)\s*(\S.*)$/.exec(text);
  if (!parts) throw new SyntaxError(`expected PROBE OP VALUE, as in "score >= 10", found ${quote(text)}`);
  const written = parts[1].replace(/\s/g, '');
  const probe = probeNamed(written, rom);
  const name = probe.name ?? written.toLowerCase();
  const operator = (parts[2] === '==' ? '=' : parts[2]) as Condition['operator'];
  lookUp('comparison', operator, OPERATORS);
  refuseRunOn(parts[3]);
  const value = wholeValue(parts[3]);
  if (value === parts[3] && /^["“]/.test(value)) argumentsOf(value, `nothing after the closing quote`, 1);
  const number = numberIn(probe.type === 'integer' ? value.replace(ASSEMBLERS_HEX, '0x$1') : value);
  const condition = { name, probe, operator, value, isBare: value === parts[3], number };
  checkMeaning(condition);
  return condition;
}

/** Whether it would always hold of a number, and its probe does not say what it gives. */
export function needsSample({ probe, operator, value, number }: Condition): boolean {
  const isDeclared = probe.type ?? probe.values ?? probe.help.toLowerCase().includes(value.toLowerCase());
  return !isDeclared && operator === '!=' && Number.isNaN(number);
}

/** A probe with no type is taken to be a number if it starts as one. */
export function checkSample({ name, probe, value }: Condition, program: Program): void {
  if (typeof probe.read(program) !== 'number') return;
  throw new SyntaxError(`${name} is a number, so it is never ${quote(value)}; if it can be, give it the type 'mixed'`);
}

export function holds(condition: Condition, program: Program): boolean {
  const { probe, operator, number } = condition;
  if (probe.equals && !isOrdering(condition)) return probe.equals(program, condition) === (operator === '=');
  const actual = probe.read(program);
  if (actual === probe.unknown?.value) return operator === '=' && actual === number;
  if (typeof actual === 'number' && !probe.equals) return OPERATORS[operator](actual, number);
  if (isOrdering(condition)) {
    const [found, wanted] = comparable(String(actual), condition.value);
    return OPERATORS[operator](found, wanted);
  }
  return matches(condition, String(actual)) === (operator === '=');
}

/** In the base that the reel used, and in the probe's own. */
function numberFound({ probe, value }: Condition, actual: number): string {
  if (actual === probe.unknown?.value) return `${actual}, since ${probe.unknown.because}`;
  if (/^0x/i.test(value)) return shownValue(actual, probe.hexDigits ?? value.length - '0x'.length);
  return probe.hexDigits ? `${shownValue(actual, probe.hexDigits)} (${actual})` : String(actual);
}

export function describeMiss(condition: Condition, program: Program): string {
  const { name, probe, operator, value } = condition;
  const actual: ProbeValue = probe.read(program);
  const [wanted, found] =
    typeof actual === 'number' ? [value, numberFound(condition, actual)] : [quote(value), quote(String(actual))];
  const miss = `expected ${name} ${operator} ${wanted}, actual ${found}`;
  // Long texts are cut, maybe before they differ.
  const isHidden = operator === '=' && typeof actual === 'string' && wanted === found && value !== actual;
  return [miss, ...(isHidden ? textDifference(value, actual) : [])].join('\n');
}
