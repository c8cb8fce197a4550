// DATE and TIME, and how the shell writes a date or a time. The country is the United States.
import { weekdayOf } from '../calls/time';
import type { CalendarDate, Clock } from '../computer';
import { setTimeOn, type TimeOfDay, timeOn } from '../time-of-day';
import type { BuiltIn, Context } from './instance';
import { printLine } from './output';

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];

const twoDigits = (value: number): string => String(value).padStart(2, '0');
const twelveHour = (hour: number): string => String(hour % 12 || 12).padStart(2);
const halfOfDay = (hour: number): string => (hour < 12 ? 'a' : 'p');

/** `Thu 06-30-1994`. */
export function dateText(date: CalendarDate): string {
  return `${WEEKDAYS[weekdayOf(date)]} ${twoDigits(date.month)}-${twoDigits(date.day)}-${date.year}`;
}

function afterHour({ minutes, seconds, hundredths }: TimeOfDay): string {
  return `:${twoDigits(minutes)}:${twoDigits(seconds)}.${twoDigits(hundredths)}`;
}

/** `13:45:20.00` */
export function timeText(clock: Clock): string {
  const now = timeOn(clock);
  return String(now.hours).padStart(2) + afterHour(now);
}

/** `06-30-94   1:45p`, from a directory entry. */
export function stampText(stamp: number): string {
  const date = [(stamp >>> 21) & 15, (stamp >>> 16) & 31, (80 + (stamp >>> 25)) % 100].map(twoDigits).join('-');
  const hour = (stamp >> 11) & 31;
  return `${date}  ${twelveHour(hour)}:${twoDigits((stamp >> 5) & 63)}${halfOfDay(hour)}`;
}

function setDate(clock: Clock, text: string): boolean {
  const [, month, day, year] = /^(\d\d?)[-/.](\d\d?)[-/.](\d\d|\d{4})$/.exec(text)?.map(Number) ?? [];
  return year !== undefined && clock.setDate({ year: year < 100 ? 1980 + ((year + 20) % 100) : year, month, day });
}

function setTime(clock: Clock, text: string): boolean {
  const parts = /^(\d\d?)(?:[:.](\d\d?)(?:[:.](\d\d?)(?:\.(\d\d?))?)?)?(?:([ap])m?)?$/i.exec(text);
  if (!parts) return false;
  const [written, minutes, seconds, hundredths] = parts.slice(1, 5).map((part) => Number(part ?? 0));
  const half = parts[5]?.toLowerCase();
  if (half && written > 12) return false;
  const hours = half ? (written % 12) + (half === 'p' ? 12 : 0) : written;
  return setTimeOn(clock, { hours, minutes, seconds, hundredths });
}

/** Asks until the answer is valid or empty. */
function askToSet(
  { dos, dialogue }: Context,
  rest: string,
  texts: { current: string; question: string; invalid: string },
  set: (clock: Clock, text: string) => boolean,
): void {
  const given = rest.trim();
  let answer = given || dialogue.line(`${texts.current}\r\n${texts.question}`).trim();
  let hasAsked = given === '';
  for (; answer !== '' && !set(dos.computer.clock, answer); hasAsked = true)
    answer = dialogue.line(`${hasAsked ? '\r\n' : ''}\r\n${texts.invalid}\r\n${texts.question}`).trim();
  if (hasAsked) printLine(dos);
}

export const date: BuiltIn = (context, rest) => {
  const current = `Current date is ${dateText(context.dos.computer.clock.date)}`;
  askToSet(context, rest, { current, question: 'Enter new date (mm-dd-yy): ', invalid: 'Invalid date' }, setDate);
};

export const time: BuiltIn = (context, rest) => {
  const now = timeOn(context.dos.computer.clock);
  const current = `Current time is ${twelveHour(now.hours)}${afterHour(now)}${halfOfDay(now.hours)}`;
  askToSet(context, rest, { current, question: 'Enter new time: ', invalid: 'Invalid time' }, setTime);
};
