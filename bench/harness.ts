import type { Pass, Prepared } from './workload';

export interface Result {
  readonly name: string;
  readonly unit: string;
  /** The median sample. */
  readonly rate: number;
  readonly best: number;
  readonly checksum: number;
  /** The width of the middle half of the samples, as a fraction of the median. */
  readonly spread: number;
  /** The median rates of the plain TypeScript version and of the real machine. */
  readonly baseline?: number;
  readonly realTime?: number;
}

const SAMPLE_MS = 100;
const WARM_UP_SAMPLES = 3;
const SAMPLES = 13;
const BASELINE_SAMPLES = 3;

/** Passes a second, over at least SAMPLE_MS. */
function sample(pass: Pass, checksum: number): number {
  const began = performance.now();
  let passes = 0;
  let elapsed = 0;
  while (elapsed < SAMPLE_MS) {
    if (pass() >>> 0 !== checksum) throw new Error('two passes of one workload gave different checksums');
    passes++;
    elapsed = performance.now() - began;
  }
  return (1000 * passes) / elapsed;
}

/** In rising order. A slow workload takes fewer samples, so that no bench runs long past its time. */
function samples(pass: Pass, checksum: number, warmUps: number, count: number): number[] {
  const rates: number[] = [];
  const warm = performance.now() + warmUps * SAMPLE_MS;
  while (performance.now() < warm) sample(pass, checksum);
  const end = performance.now() + 2 * count * SAMPLE_MS;
  while (rates.length < count && (rates.length < BASELINE_SAMPLES || performance.now() < end))
    rates.push(sample(pass, checksum));
  return rates.sort((a, b) => a - b);
}

function quantile(sorted: readonly number[], fraction: number): number {
  return sorted[Math.round((sorted.length - 1) * fraction)];
}

export function median(values: readonly number[]): number {
  return quantile(
    values.toSorted((a, b) => a - b),
    0.5,
  );
}

export function measure(name: string, unit: string, { units, pass, baseline, realTime }: Prepared): Result {
  const checksum = pass() >>> 0;
  const rates = samples(pass, checksum, WARM_UP_SAMPLES, SAMPLES);
  const middle = median(rates);
  return {
    name,
    unit,
    rate: units * middle,
    best: units * quantile(rates, 1),
    checksum,
    spread: (quantile(rates, 0.75) - quantile(rates, 0.25)) / middle,
    baseline: baseline && units * median(samples(baseline, checksum, WARM_UP_SAMPLES, BASELINE_SAMPLES)),
    realTime,
  };
}
