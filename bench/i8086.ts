import { fromHex } from '@exodus/bytes/hex.js';
import { memoryHost } from '../hardware/rig/contract/memory-host';
import { configure } from '../hardware/rig/contract/options';
import { fileReader, NO_DATA } from '../hardware/rig/judge/playback';
import { Session } from '../hardware/rig/run/session';
import type { DosProgram } from '../roms/dos/program';
import { dos } from '../roms/dos/rom';
import primes from './programs/primes.txt?raw';
import { fold, type Workload } from './workload';

/** Ten minutes of the machine's time. */
const MOST_TICKS = 10_924;

export const i8086: Workload = {
  name: 'i8086',
  summary: 'a DOS program that sieves, sorts and divides, from switching on to its exit, with the time to translate it',
  unit: 'instructions/s',
  input: 'a .COM or .EXE file that ends by itself',
  prepare: (input = fromHex(primes.replace(/\s/g, ''))) => {
    const read = fileReader(NO_DATA, memoryHost(new Map([['WORK.COM', input]])));
    const configuration = configure(dos.options, [{ name: 'program', text: 'WORK.COM', source: 'i8086' }], read);
    let instructions = 0;
    let seconds = 0;
    const pass = (): number => {
      const session = new Session(dos, configuration);
      const program = session.program as DosProgram;
      while (!program.finished() && session.tick < MOST_TICKS) session.step(1);
      if (!program.finished()) throw new SyntaxError('this program has not ended after ten minutes of machine time');
      instructions = program.machine.processor.instructions;
      seconds = (session.tick * dos.machine.rate.seconds) / dos.machine.rate.ticks;
      const checksum = program.output().reduce(fold, program.exit);
      session.dispose();
      return checksum;
    };
    pass();
    return { units: instructions, pass, realTime: instructions / seconds };
  },
};
