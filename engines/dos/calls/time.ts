// The date and the time of day.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import type { CalendarDate } from '../computer';
import type { Call, Calls } from '../dos';
import { setTimeOn, timeOn } from '../time-of-day';
import { answer } from './kinds';

/** 0 is Sunday. Counting from March puts the leap day last. */
export function weekdayOf({ year, month, day }: CalendarDate): number {
  const years = month < 3 ? year - 1 : year;
  const months = month < 3 ? month + 9 : month - 3;
  return (years + (years >> 2) + Math.floor((13 * months + 2) / 5) + day + 1) % 7;
}

const getDate: Call = (dos) => {
  const { date } = dos.computer.clock;
  answer(dos, { cx: date.year, dh: date.month, dl: date.day, al: weekdayOf(date) });
};

const setDate: Call = ({ computer, registers }) => {
  registers.al = computer.clock.setDate({ year: registers.cx, month: registers.dh, day: registers.dl }) ? 0 : 0xff;
};

const getTime: Call = (dos) => {
  const { hours, minutes, seconds, hundredths } = timeOn(dos.computer.clock);
  answer(dos, { al: 0, ch: hours, cl: minutes, dh: seconds, dl: hundredths });
};

const setTime: Call = ({ computer, registers }) => {
  const { ch: hours, cl: minutes, dh: seconds, dl: hundredths } = registers;
  registers.al = setTimeOn(computer.clock, { hours, minutes, seconds, hundredths }) ? 0 : 0xff;
};

export const TIME_CALLS: Calls = { 0x2a: getDate, 0x2b: setDate, 0x2c: getTime, 0x2d: setTime };
