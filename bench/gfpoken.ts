import { parseTraceCases } from '../engines/gfpoken/cases';
import { LAST_CODE, portCount } from '../engines/gfpoken/grid';
import { FIRST_EATEN, fire, packBatch, traceBatch, type Volley } from '../engines/gfpoken/tracer';
import { seededPick } from '../engines/random';
import { decodeText } from '../hardware/rig/base/text';
import { EATEN, PlainTracer } from './baselines/tracer';
import { fold, type Workload } from './workload';

const BOARDS = 300;
const SIDE = 10;
const DENSITY = 30;

function builtInVolleys(): Volley[] {
  const pick = seededPick(1);
  return Array.from({ length: BOARDS }, () => {
    const codes = Uint8Array.from({ length: SIDE * SIDE }, () => (pick(100) < DENSITY ? 1 + pick(LAST_CODE) : 0));
    const grid = { width: SIDE, height: SIDE, codes };
    return { grid, detect: true, ports: Array.from({ length: portCount(grid) }, (_, port) => port) };
  });
}

/** The same as `fold` on each code, but four at a time: otherwise the checksum takes a tenth of the pass. */
function foldCodes(start: number, codes: Uint8Array, from: number, to: number): number {
  let sum = start;
  let at = from;
  for (; at + 4 <= to; at += 4) {
    const four = codes[at] * 31 ** 3 + codes[at + 1] * 31 ** 2 + codes[at + 2] * 31 + codes[at + 3];
    sum = (Math.imul(sum, 31 ** 4) + four) | 0;
  }
  for (; at < to; at++) sum = fold(sum, codes[at]);
  return sum;
}

export const rayTrace: Workload = {
  name: 'ray-trace',
  summary: "GFingerPoken's balls, under the original's loop rule",
  unit: 'balls/s',
  input: 'boards as JSON lines',
  prepare: (input) => {
    const volleys = input ? parseTraceCases(decodeText(input)).map(({ volley }) => volley) : builtInVolleys();
    const batch = packBatch(volleys);
    const pass = (): number => {
      const { results, grids } = traceBatch(batch);
      let sum = 0;
      let ball = 0;
      let cell = 0;
      for (const { grid, ports } of volleys) {
        for (const end = ball + ports.length; ball < end; ball++) {
          const exit = results[ball] & 0xff;
          // Without a branch, since which balls are eaten cannot be predicted.
          sum = fold(sum, exit | (((FIRST_EATEN - 1 - exit) >> 31) & EATEN));
        }
        sum = foldCodes(sum, grids, cell, cell + grid.codes.length);
        cell += grid.codes.length;
      }
      return sum;
    };
    const plain = new PlainTracer();
    const baseline = (): number =>
      volleys.reduce((sum, volley) => {
        const codes = volley.grid.codes.slice();
        return foldCodes(plain.fire(volley, codes).reduce(fold, sum), codes, 0, codes.length);
      }, 0);
    const isEndless = volleys.some((volley) => fire(volley).exits.includes('endless'));
    return { units: batch.ports.length, pass, baseline: isEndless ? undefined : baseline };
  },
};
