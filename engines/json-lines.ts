import {
  type GenericSchema,
  getDotPath,
  type InferOutput,
  integer,
  maxValue,
  minValue,
  number,
  pipe,
  safeParse,
} from 'valibot';
import { FormatError, splitLines } from './format-error';

export function wholeNumber(min: number, max: number): GenericSchema<number> {
  const message = `expected a whole number from ${min} to ${max}`;
  return pipe(number(message), integer(message), minValue(min, message), maxValue(max, message));
}

/** Checks a value against a schema. The `SyntaxError` names the field. */
export function validated<S extends GenericSchema>(schema: S, value: unknown): InferOutput<S> {
  const result = safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const cause = issue.input === undefined ? 'it is missing' : issue.message.slice(0, 200);
  throw new SyntaxError(issue.path ? `${getDotPath(issue)}: ${cause}` : cause);
}

/** One JSON object a line. Blank lines, and a title above the first object, are passed over. */
export function parseJsonLines<S extends GenericSchema>(text: string, schema: S): InferOutput<S>[] {
  const cases: InferOutput<S>[] = [];
  splitLines(text).forEach((raw, index) => {
    const line = raw.trim();
    if (line === '' || (cases.length === 0 && !/[{}]/.test(line))) return;
    try {
      cases.push(validated(schema, JSON.parse(line)));
    } catch (error) {
      throw error instanceof SyntaxError ? new FormatError(error.message, index + 1) : error;
    }
  });
  if (cases.length === 0) throw new FormatError('there is no case here; expected one JSON object a line', 1);
  return cases;
}
