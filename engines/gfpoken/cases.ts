// The engine alone, on cases in JSON lines, for people who test their own ports.
import {
  array,
  boolean,
  check,
  type InferOutput,
  length,
  looseObject,
  optional,
  picklist,
  pipe,
  string,
  transform,
} from 'valibot';
import { parseJsonLines, wholeNumber } from '../json-lines';
import { checkAsOriginal, checkSoundly } from './check';
import { generate, hasWeight, MAX_PERCENT, NO_WEIGHT } from './generator';
import { allPorts, codesOf, digitsOf, type Grid, MAX_SIDE, portCount } from './grid';
import { CATEGORIES, RULES, trayOf, usesLoopRule } from './pieces';
import { MAX_SEED, seededRandom } from './random';
import { fire, type Volley } from './tracer';

const SIDE = wholeNumber(1, MAX_SIDE);
const TRACE_FIELDS = looseObject({
  w: SIDE,
  h: SIDE,
  detect: boolean(),
  grid: string(),
  ports: optional(array(wholeNumber(0, 4 * MAX_SIDE - 1))),
});

const RULES_FIELD = optional(picklist(RULES, 'expected "original" or "exact"'));
const CHECK_FIELDS = looseObject({
  w: SIDE,
  h: SIDE,
  rules: RULES_FIELD,
  detect: optional(boolean()),
  hidden: string(),
  player: string(),
});
const PERCENT = wholeNumber(0, MAX_PERCENT);
const GENERATE_FIELDS = looseObject({
  seed: wholeNumber(0, MAX_SEED),
  w: SIDE,
  h: SIDE,
  rules: RULES_FIELD,
  density: PERCENT,
  fuzz: PERCENT,
  weights: pipe(
    array(PERCENT),
    length(CATEGORIES.length, `expected ${CATEGORIES.length} weights`),
    check((weights) => hasWeight(weights), NO_WEIGHT),
  ),
});

type GenerateCase = InferOutput<typeof GENERATE_FIELDS>;

interface CheckCase {
  readonly fields: InferOutput<typeof CHECK_FIELDS>;
  readonly hidden: Grid;
  readonly player: Grid;
}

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
  const ports = fields.ports ?? allPorts(grid);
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

export function parseCheckCases(text: string): CheckCase[] {
  const withGrids = (fields: CheckCase['fields']): CheckCase => ({
    fields,
    hidden: gridOf(fields.w, fields.h, fields.hidden),
    player: gridOf(fields.w, fields.h, fields.player),
  });
  return parseJsonLines(text, pipe(CHECK_FIELDS, transform(withGrids)));
}

export function runCheckCase({ fields, hidden, player }: CheckCase): object {
  if (fields.rules === 'exact') {
    const { verdict, witness = null } = checkSoundly(hidden, player);
    return { ...fields, verdict, balls: witness?.length ?? null, witness };
  }
  const detect = fields.detect ?? usesLoopRule('original', hidden.codes);
  const { verdict, balls, freezes } = checkAsOriginal(hidden, player, detect);
  return freezes ? { ...fields, verdict: 'endless', balls: null } : { ...fields, verdict, balls };
}

export function parseGenerateCases(text: string): GenerateCase[] {
  return parseJsonLines(text, GENERATE_FIELDS);
}

export function runGenerateCase(fields: GenerateCase): object {
  const { seed, w, h, rules = 'original', density, fuzz, weights } = fields;
  const { codes } = generate({ width: w, height: h, density, fuzz, weights }, rules, seededRandom(seed));
  return { ...fields, grid: digitsOf(codes), detect: usesLoopRule(rules, codes), tray: trayOf(codes) };
}
