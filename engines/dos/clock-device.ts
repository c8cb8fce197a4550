// The record that CLOCK$ reads and writes: a word of days since 1980, then the minutes, hours, hundredths and seconds.
import { wordsOf } from './bytes';
import type { CalendarDate, Clock } from './computer';
import { isRealTime, setTimeOn, timeOn } from './time-of-day';

const RECORD_BYTES = 6;
const FIRST_YEAR = 1980;

/** DOS's years end with 2099, so every fourth is a leap year. */
const daysIn = (year: number, month: number): number =>
  [31, year % 4 === 0 ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1];
const monthAfter = (count: number): [year: number, month: number] => [
  FIRST_YEAR + Math.floor(count / 12),
  1 + (count % 12),
];

function daysSince1980({ year, month, day }: CalendarDate): number {
  let days = day - 1;
  for (let count = 0; count < 12 * (year - FIRST_YEAR) + month - 1; count++) days += daysIn(...monthAfter(count));
  return days;
}

function dateAfter(days: number): CalendarDate {
  let count = 0;
  let left = days;
  while (left >= daysIn(...monthAfter(count))) left -= daysIn(...monthAfter(count++));
  const [year, month] = monthAfter(count);
  return { year, month, day: left + 1 };
}

/** A read of less than a record gets nothing. Otherwise a line that is read from the clock would never end. */
export function readClock(clock: Clock, length: number): Uint8Array {
  if (length < RECORD_BYTES) return new Uint8Array();
  const { hours, minutes, seconds, hundredths } = timeOn(clock);
  return Uint8Array.of(...wordsOf(daysSince1980(clock.date)), minutes, hours, hundredths, seconds);
}

/** A record that is short, or has no real date and time, changes nothing. */
export function writeClock(clock: Clock, record: Uint8Array): void {
  const [low, high, minutes, hours, hundredths, seconds] = record;
  const time = { hours, minutes, seconds, hundredths };
  const isValid = record.length >= RECORD_BYTES && isRealTime(time);
  if (isValid && clock.setDate(dateAfter(0x100 * high + low))) setTimeOn(clock, time);
}
