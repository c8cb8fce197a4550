// The engine alone, on cases in JSON lines, for people who test their own ports.
import { array, boolean, type InferOutput, looseObject, optional, pipe, string, transform } from 'valibot';
import { parseJsonLines, wholeNumber } from '../json-lines';
import { codesOf, digitsOf, type Grid, MAX_SIDE, portCount } from './grid';
import { fire, type Volley } from './tracer';

const SIDE = wholeNumber(1, MAX_SIDE);
const TRACE_FIELDS = looseObject({
  w: SIDE,
  h: SIDE,
  detect: boolean(),
  grid: string(),
  ports: optional(array(wholeNumber(0, 4 * MAX_SIDE - 1))),
});

export interface TraceCase {
  readonly fields: InferOutput<typeof TRACE_FIELDS>;
  readonly volley: Volley;
}

function gridOf(width: number, height: number, digits: string): Grid {
  const codes = codesOf(digits.replaceAll('/', ''));
  if (codes.length !== width * height) {
    throw new SyntaxError(`a ${width}x${height} grid has ${width * height} digits, not ${codes.length}`);
  }
  return { width, height, codes };
}

/** Without `ports`, every port is fired once, in order. */
function traceCaseOf(fields: TraceCase['fields']): TraceCase {
  const grid = gridOf(fields.w, fields.h, fields.grid);
  const ports = fields.ports ?? Array.from({ length: portCount(grid) }, (_, port) => port);
  if (ports.some((port) => port >= portCount(grid))) {
    throw new SyntaxError(`ports: a ${fields.w}x${fields.h} board has ports 0 to ${portCount(grid) - 1}`);
  }
  return { fields, volley: { grid, detect: fields.detect, ports } };
}

export function parseTraceCases(text: string): TraceCase[] {
  return parseJsonLines(text, pipe(TRACE_FIELDS, transform(traceCaseOf)));
}

/** The case with its results. The original never gets past an endless ball, so the results stop there too. */
export function runTraceCase({ fields, volley }: TraceCase): object {
  const { exits, steps, codes } = fire(volley);
  const endless = exits.indexOf('endless');
  if (endless < 0) return { ...fields, exits, steps, final: digitsOf(codes) };
  return { ...fields, exits: exits.slice(0, endless + 1), steps: [...steps.slice(0, endless), null], final: null };
}
