// The time of day: INT 8 counts it, INT 1Ah tells it. There is one clock, so setting any of its forms sets them all.

import { Flag } from '../x86/kernel/terms';
import { DATA, DATA_SEGMENT } from './data-area';
import { type Firmware, OPCODE, type Part } from './firmware';
import { countTick, TICKS_A_DAY } from './tick-count';

export interface CalendarDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

const HUNDREDTHS_A_DAY = 8_640_000;
const USER_TICK = 0x1c;

export function isRealDate({ year, month, day }: CalendarDate): boolean {
  const days = month === 2 ? (year % 4 === 0 ? 29 : 28) : 30 + ((month + (month >> 3)) & 1);
  return year >= 1980 && year <= 2099 && month >= 1 && month <= 12 && day >= 1 && day <= days;
}

function dayAfter({ year, month, day }: CalendarDate): CalendarDate {
  const candidates = [
    { year, month, day: day + 1 },
    { year, month: month + 1, day: 1 },
  ];
  return candidates.find(isRealDate) ?? { year: year + 1, month: 1, day: 1 };
}

const toBcd = (value: number): number => Number.parseInt(String(value), 16);
const fromBcd = (value: number): number => Number(value.toString(16));

export class Clock {
  readonly state: { date: CalendarDate } = { date: { year: 1980, month: 1, day: 1 } };

  constructor(
    private readonly firmware: Firmware,
    endOfInterrupt: Part,
  ) {
    const { sti, cli, pushDs, pushAx, pushDx, popDx, popAx, popDs, int, iret } = OPCODE;
    // Careless handlers of INT 1Ch rely on these three being saved.
    const save = [pushDs, pushAx, pushDx];
    const restore = [popDx, popAx, popDs];
    firmware.attach(
      8,
      firmware.place(save, () => this.count(), sti, [int, USER_TICK], cli, endOfInterrupt, restore, iret),
    );
    firmware.handle(0x1a, () => this.serve());
  }

  get date(): CalendarDate {
    return this.state.date;
  }

  /** Says whether there is such a day. */
  setDate(date: CalendarDate): boolean {
    if (isRealDate(date)) this.state.date = { ...date };
    return isRealDate(date);
  }

  /** Since midnight. */
  get hundredths(): number {
    return Math.floor((this.ticks * HUNDREDTHS_A_DAY) / TICKS_A_DAY) % HUNDREDTHS_A_DAY;
  }

  set hundredths(hundredths: number) {
    this.ticks = Math.min(TICKS_A_DAY - 1, Math.ceil((hundredths * TICKS_A_DAY) / HUNDREDTHS_A_DAY));
  }

  get ticks(): number {
    return this.firmware.memory.word(DATA.ticks) + 0x10000 * this.firmware.memory.word(DATA.ticks + 2);
  }

  set ticks(ticks: number) {
    this.firmware.memory.setWord(DATA.ticks, ticks);
    this.firmware.memory.setWord(DATA.ticks + 2, ticks >> 16);
  }

  private count(): void {
    this.firmware.registers.ds = DATA_SEGMENT;
    if (!countTick(this)) return;
    this.firmware.memory.setByte(DATA.hasPassedMidnight, 1);
    this.state.date = dayAfter(this.date);
  }

  private serve(): void {
    const { firmware, ticks, date } = this;
    const { registers, memory } = firmware;
    const { ah, ch, cl, dh, dl, cx, dx } = registers;
    const seconds = Math.floor(this.hundredths / 100);
    const answer = (high: number, low: number): void => {
      registers.cx = high;
      registers.dx = low;
    };
    if (ah === 0) {
      answer(ticks >> 16, ticks);
      registers.al = memory.byte(DATA.hasPassedMidnight);
    } else if (ah === 1) this.ticks = 0x10000 * cx + dx;
    else if (ah === 2)
      answer(toBcd(100 * Math.floor(seconds / 3600) + (Math.floor(seconds / 60) % 60)), toBcd(seconds % 60) << 8);
    else if (ah === 3) this.hundredths = 100 * (3600 * fromBcd(ch) + 60 * fromBcd(cl) + fromBcd(dh)) || 0;
    else if (ah === 4) answer(toBcd(date.year), toBcd(100 * date.month + date.day));
    else if (ah === 5) this.setDate({ year: fromBcd(cx), month: fromBcd(dh), day: fromBcd(dl) });
    if (ah <= 1) memory.setByte(DATA.hasPassedMidnight, 0);
    else firmware.returnFlag(Flag.Carry, ah > 5);
    if (ah !== 5) firmware.noteHarmless();
  }
}
