import { lookUp, quote } from '../base/input-error';
import type { Model } from '../contract/machine';

const MILLISECONDS: Readonly<Record<string, number>> = {
  ms: 1,
  s: 1000,
  sec: 1000,
  second: 1000,
  seconds: 1000,
  min: 60_000,
};

/** Ticks, or machine time rounded up to ticks. Whole-number arithmetic keeps 0.3s from becoming four tenths. */
export function parseTime(text: string, { rate }: Model): number {
  const parts = /^(?=\.?\d)(\d{0,30})(?:\.(\d{1,30}))?\s*([a-z]*)$/i.exec(text);
  if (!parts) throw new SyntaxError(`expected ticks or a time, as in "12" or "1.5s", found ${quote(text)}`);
  const [, whole, fraction = '', unit] = parts;
  if (/^(ticks?)?$/i.test(unit)) {
    if (fraction !== '') throw new SyntaxError(`ticks are whole; for seconds write ${whole}.${fraction}s`);
    return Number(whole);
  }
  const above = BigInt(whole + fraction) * BigInt(lookUp('unit', unit, MILLISECONDS) * rate.ticks);
  const below = 10n ** BigInt(fraction.length) * BigInt(MILLISECONDS.s * rate.seconds);
  return Number((above + below - 1n) / below);
}
