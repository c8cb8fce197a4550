import { SX } from '../../hardware/hp48sx/models';
import { assemble } from '../../hardware/hp48sx/saturn/listing';
import { Processor } from '../../hardware/hp48sx/saturn/processor';
import { hex } from '../../hardware/rig/base/text';

export const WIDE = ['a', 'b', 'c', 'd', 'r0', 'r1', 'r2', 'r3', 'r4'];
/** The I/O block at 00100, and 32 KB of RAM at 70000. */
export const USUAL_MAP = '34 00100 805  34 0000F 805  34 00007 805';

/** The I/O block, 128 KB of RAM at 80000, the latch at 3F000, port 1 at 40000 and port 2 at C0000. */
export const GX_MAP = `34 00100 805  34 0000C 805 34 00008 805  34 000FF 805 34 000F3 805
  34 0000C 805 34 00004 805  34 0000C 805 34 0000C 805`;

/** A number as a listing has it, the lowest digit first. */
export const backwards = (value, digits = 5) => [...hex(value, digits)].reverse().join('');

/** A processor with the usual map and no devices. What it tells them goes into `log`. */
export function bareProcessor(core, log = []) {
  const processor = new Processor();
  const device =
    (name) =>
    (...args) =>
      log.push([name, processor.now, ...args].join()) & 0xf;
  processor.connect(new Proxy({}, { get: (_, name) => device(name) }));
  processor.core = core;
  processor.insert(assemble(`${USUAL_MAP} 807`), SX.wiring, [0, 0]);
  processor.refresh();
  processor.runTo(1000);
  return processor;
}
