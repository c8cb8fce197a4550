// The time of day: INT 8 counts timer ticks, and INT 1Ah gets and sets them and the real-time clock (RTC). The RTC is
// derived from the tick count, so setting either sets both. Left out: the RTC's alarm.

// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { Flag } from '../x86/kernel/terms';
import type { Registers } from '../x86/registers';
import { BDA, BDA_SEGMENT } from './data-area';
import { type Firmware, OPCODE, type Part } from './firmware';
import { countTick, TICKS_A_DAY } from './tick-count';

export interface CalendarDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

const HUNDREDTHS_A_DAY = 8_640_000;
const USER_TICK = 0x1c;
const FIRST_RTC_FUNCTION = 0x02;
const SET_RTC_DATE = 0x05;
const DAYS_IN_MONTH = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

export function isRealDate({ year, month, day }: CalendarDate): boolean {
  const days = month === 2 && year % 4 === 0 ? 29 : DAYS_IN_MONTH[month - 1];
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

  /** INT 1Ah, by AH. */
  private readonly calls: Readonly<Record<number, (registers: Registers) => void>> = {
    0x00: (registers) => this.getTickCount(registers),
    0x01: (registers) => this.setTickCount(registers),
    0x02: (registers) => this.getRtcTime(registers),
    0x03: (registers) => this.setRtcTime(registers),
    0x04: (registers) => this.getRtcDate(registers),
    [SET_RTC_DATE]: (registers) => this.setRtcDate(registers),
  };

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

  /** Returns false, and changes nothing, if the date is invalid. */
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
    return this.firmware.memory.word(BDA.ticks) + 0x10000 * this.firmware.memory.word(BDA.ticks + 2);
  }

  set ticks(ticks: number) {
    this.firmware.memory.setWord(BDA.ticks, ticks);
    this.firmware.memory.setWord(BDA.ticks + 2, ticks >> 16);
  }

  private count(): void {
    this.firmware.registers.ds = BDA_SEGMENT;
    if (!countTick(this)) return;
    this.firmware.memory.setByte(BDA.hasPassedMidnight, 1);
    this.state.date = dayAfter(this.date);
  }

  private serve(): void {
    const { firmware } = this;
    const { ah } = firmware.registers;
    const call = this.calls[ah];
    call?.(firmware.registers);
    if (ah >= FIRST_RTC_FUNCTION) firmware.returnFlag(Flag.Carry, call === undefined);
    // The date is the only part of the clock that is kept outside memory.
    if (ah !== SET_RTC_DATE) firmware.noteNoSideEffect();
  }

  private getTickCount(registers: Registers): void {
    const { memory } = this.firmware;
    registers.cx = this.ticks >> 16;
    registers.dx = this.ticks;
    registers.al = memory.byte(BDA.hasPassedMidnight);
    memory.setByte(BDA.hasPassedMidnight, 0);
  }

  private setTickCount({ cx, dx }: Registers): void {
    this.ticks = 0x10000 * cx + dx;
    this.firmware.memory.setByte(BDA.hasPassedMidnight, 0);
  }

  private getRtcTime(registers: Registers): void {
    const seconds = Math.floor(this.hundredths / 100);
    registers.cx = toBcd(100 * Math.floor(seconds / 3600) + (Math.floor(seconds / 60) % 60));
    registers.dx = toBcd(seconds % 60) << 8;
  }

  /** A time that is not valid BCD sets midnight. */
  private setRtcTime({ ch, cl, dh }: Registers): void {
    this.hundredths = 100 * (3600 * fromBcd(ch) + 60 * fromBcd(cl) + fromBcd(dh)) || 0;
  }

  private getRtcDate(registers: Registers): void {
    const { year, month, day } = this.date;
    registers.cx = toBcd(year);
    registers.dx = toBcd(100 * month + day);
  }

  private setRtcDate({ cx, dh, dl }: Registers): void {
    this.setDate({ year: fromBcd(cx), month: fromBcd(dh), day: fromBcd(dl) });
  }
}
