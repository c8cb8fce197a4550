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
import { FormatError } from './format-error';
import { filledLines, lineAt } from './lines';

export function wholeNumber(min: number, max: number): GenericSchema<number> {
  const message = `expected a whole number from ${min} to ${max}`;
  return pipe(number(message), integer(message), minValue(min, message), maxValue(max, message));
}

/** Checks a value against a schema. The `SyntaxError` names the field. */
export function validated<S extends GenericSchema>(schema: S, value: unknown): InferOutput<S> {
  const result = safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  // The library's own messages repeat what they found.
  const message = issue.message.startsWith('Invalid') ? `expected ${issue.expected ?? issue.type}` : issue.message;
  const cause = issue.input === undefined ? 'it is missing' : message.slice(0, 200);
  throw new SyntaxError(issue.path ? `${getDotPath(issue)}: ${cause}` : cause);
}

/** JSON from this index on. The error does not quote the text, which may be any file that the user can read. */
export function parseJson(text: string, start = 0): unknown {
  try {
    return JSON.parse(text.slice(start));
  } catch (error) {
    const { message } = error as Error;
    const [, cause, position] = /^([^"]*?)(?: in JSON)? at position (\d+)/.exec(message) ?? [];
    // For a stray character Node gives no position, but the text round it.
    const [, stray, cut, around] = /^(Unexpected token '.'), (\.\.\.)?"(.*)"/s.exec(message) ?? [];
    let at = start;
    if (position) at += Number(position);
    else if (stray) at = text.indexOf(around, start) + Math.max(0, around.indexOf(stray.at(-2) ?? '', cut ? 10 : 0));
    const reason = cause ?? stray;
    throw new FormatError(reason ? `this is not JSON: ${reason}` : 'this is not JSON', lineAt(text, at));
  }
}

/** One JSON object, which may have a title above it. */
export function parseJsonFile<S extends GenericSchema>(text: string, schema: S): InferOutput<S> {
  return validated(schema, parseJson(text, Math.max(0, text.indexOf('{'))));
}

/** One JSON object a line. Blank lines, and a title above the first object, are passed over. */
export function parseJsonLines<S extends GenericSchema>(text: string, schema: S): InferOutput<S>[] {
  const cases: InferOutput<S>[] = [];
  for (const { number: line, text: json } of filledLines(text)) {
    if (cases.length === 0 && !/[{}]/.test(json)) continue;
    try {
      cases.push(validated(schema, parseJson(json.trim())));
    } catch (error) {
      throw error instanceof SyntaxError ? new FormatError(error.message, line) : error;
    }
  }
  if (cases.length === 0) throw new FormatError('there is no case here; expected one JSON object a line', 1);
  return cases;
}
