// The BIOS's count of timer ticks since midnight. A real program finds it in the BDA, and a ROM in `pc.timer`.

export const TICKS_A_DAY = 0x1800b0;

/** Says whether midnight has come, where the count starts again. */
export function countTick(count: { ticks: number }): boolean {
  const isMidnight = count.ticks + 1 >= TICKS_A_DAY;
  count.ticks = isMidnight ? 0 : count.ticks + 1;
  return isMidnight;
}
