// The clock's count of hundredths, as hours, minutes and seconds.
import type { Clock } from './computer';

export interface TimeOfDay {
  readonly hours: number;
  readonly minutes: number;
  readonly seconds: number;
  readonly hundredths: number;
}

export function timeOn({ hundredths }: Clock): TimeOfDay {
  const seconds = Math.floor(hundredths / 100);
  return {
    hours: Math.floor(seconds / 3600),
    minutes: Math.floor(seconds / 60) % 60,
    seconds: seconds % 60,
    hundredths: hundredths % 100,
  };
}

export const isRealTime = ({ hours, minutes, seconds, hundredths }: TimeOfDay): boolean =>
  hours < 24 && minutes < 60 && seconds < 60 && hundredths < 100;

/** Returns false, and changes nothing, if there is no such time. */
export function setTimeOn(clock: Clock, time: TimeOfDay): boolean {
  if (!isRealTime(time)) return false;
  clock.hundredths = 360_000 * time.hours + 6000 * time.minutes + 100 * time.seconds + time.hundredths;
  return true;
}
