import { SaturnCalculator } from '../hardware/hp48sx/calculator';
import { TICKS_PER_SECOND } from '../hardware/hp48sx/devices/timers';
import { assemble } from '../hardware/hp48sx/saturn/listing';
import type { Workload } from './workload';

/**
 * The sum of the squares up to 99,999, in threaded code as the calculator's own software is: D0 walks a list of words, D1
 * is the top of a stack in RAM, and the numbers on it have sixteen decimal digits.
 */
const SUM_OF_SQUARES = `
        34 00100 805  34 0000F 805  34 00007 805  ; the I/O block at 00100, and 32 KB of RAM at 70000
        1F 00087  1B address5(thread)
        142 164 808C                              ; the next word

        @01000
thread: address5(start)
again:  address5(index) address5(square) address5(plus) address5(loop) address5(stop)

start:  address5(start_) start_:
        AF2 1CF 1557                              ; push 0
        34 99999 108                              ; R0 counts down from 99,999
        142 164 808C
index:  address5(index_) index_:
        118 1CF 1557
        142 164 808C
square: address5(square_) square_:
        05 1537 AF6 AF1                           ; B = A times C, a digit of C at a time
digit:  A0E 4 jump2(shift) A78 6 jump3(digit)
shift:  BF0 BF6 97E jump2(digit)
        04 AF4 1517
        142 164 808C
plus:   address5(plus_) plus_:
        1537 17F 1577 05 A7A 04 1517
        142 164 808C
loop:   address5(loop_) loop_:
        118 05 CE 04 108 8AA jump2(out)
        1B address5(again)
out:    142 164 808C
stop:   address5(stop_) stop_:
        1537 807                                  ; the sum is in A
`;
const CHECKSUM_MODULUS = 2n ** 31n;

/** The instructions that it took, the ticks, and the sum. */
function runToSleep(firmware: Uint8Array): [number, number, bigint] {
  const machine = new SaturnCalculator();
  // A copy is new firmware to the processor, so each pass decodes it anew.
  machine.insert(firmware.slice());
  let ticks = 0;
  for (; !machine.isAsleep; ticks++) machine.tick();
  const sum = BigInt(machine.processor.wide[0].toString(16));
  const { instructions } = machine.processor;
  machine.dispose();
  return [instructions, ticks, sum];
}

export const saturn: Workload = {
  name: 'saturn',
  summary: "threaded code and decimal arithmetic on the HP48's processor",
  unit: 'instructions/s',
  prepare: () => {
    const firmware = assemble(SUM_OF_SQUARES);
    const [units, ticks] = runToSleep(firmware);
    return {
      units,
      realTime: (units * TICKS_PER_SECOND) / ticks,
      pass: () => Number(runToSleep(firmware)[2] % CHECKSUM_MODULUS),
    };
  },
};
