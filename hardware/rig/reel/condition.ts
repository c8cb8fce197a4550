import { lookUp, quote, unknownName } from '../input-error';
import type { Probe, ProbeValue, Program, Rom } from '../rom';
import { wholeValue } from './words';

const OPERATORS = {
  '=': (a: ProbeValue, b: ProbeValue): boolean => a === b,
  '!=': (a: ProbeValue, b: ProbeValue): boolean => a !== b,
  '<': (a: ProbeValue, b: ProbeValue): boolean => a < b,
  '<=': (a: ProbeValue, b: ProbeValue): boolean => a <= b,
  '>': (a: ProbeValue, b: ProbeValue): boolean => a > b,
  '>=': (a: ProbeValue, b: ProbeValue): boolean => a >= b,
};

/** `PROBE OP VALUE`. */
export interface Condition {
  readonly name: string;
  readonly probe: Probe<Program>;
  readonly operator: keyof typeof OPERATORS;
  readonly value: string;
  /** The value, or NaN if it is no number. */
  readonly number: number;
}

export function parseCondition(text: string, rom: Rom): Condition {
  const parts = /^([^\s=!<>]+)\s*([=!<>]+)\s*(\S.*)$/.exec(text);
  if (!parts) throw new SyntaxError(`expected PROBE OP VALUE, as in "score >= 10", found ${quote(text)}`);
  const name = parts[1].toLowerCase();
  const probe = lookUp('probe', name, rom.probes);
  const operator = (parts[2] === '==' ? '=' : parts[2]) as Condition['operator'];
  lookUp('comparison', operator, OPERATORS);
  const typed = wholeValue(parts[3]);
  const value = typed === parts[3] ? typed.toLowerCase() : typed;
  const number = /^[+-]?\d+(\.\d+)?$/.test(value) ? Number(value) : Number.NaN;
  if (probe.values && !probe.values.includes(value)) throw unknownName(`value of ${name}`, value, probe.values);
  if (Number.isNaN(number) && /[<>]/.test(operator)) {
    throw new SyntaxError(`${operator} needs a number, found ${quote(value)}`);
  }
  return { name, probe, operator, value, number };
}

export function holds({ probe, operator, value, number }: Condition, program: Program): boolean {
  const actual = probe.read(program);
  return OPERATORS[operator](actual, typeof actual === 'number' ? number : value);
}

export function describeMiss({ name, probe, operator, value }: Condition, program: Program): string {
  const actual = probe.read(program);
  const [wanted, found] = typeof actual === 'number' ? [value, actual] : [quote(value), quote(actual)];
  return `expected ${name} ${operator} ${wanted}, actual ${found}`;
}
