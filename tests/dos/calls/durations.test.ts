// How long a call takes is our own choice, but recorded reels depend on it: a clock for every two bytes of work.
import { test } from 'vitest';
import { BUFFER, expectNear, INT, switchOn, word } from '../../pc/caller';

const CLOCKS_A_COUNT = 4;
const [NAME, PARAMETERS, FCB] = [0x00, 0x10, 0x20];

/** The file A is open as handle 5, and as an FCB, and has 8,000 bytes. */
function withFile() {
  const pc = switchOn();
  const ours = (given) => ({ ds: BUFFER.segment, es: BUFFER.segment, dx: NAME, ...given });
  const call = (given) => pc.int(0x21, ours(given));
  const at = (offset) => 16 * BUFFER.segment + offset;
  pc.poke(at(NAME), 0x41, 0);
  pc.poke(at(PARAMETERS), word(0x5000), word(0));
  pc.poke(at(FCB), 0, [...Buffer.from('A'.padEnd(11))]);
  call({ ah: 0x3c, cx: 0 });
  call({ ah: 0x40, bx: 5, cx: 8000, dx: BUFFER.offset });
  call({ ax: 0x4200, bx: 5, cx: 0, dx: 0 });
  call({ ah: 0x0f, dx: FCB });
  call({ ah: 0x1a, dx: BUFFER.offset });
  return (given) => CLOCKS_A_COUNT * pc.clocksBetween([], INT(0x21, ours(given)));
}

test.for([
  ['3Fh', 3000, { ah: 0x3f, bx: 5, cx: 6000, dx: BUFFER.offset }],
  ['40h', 3000, { ah: 0x40, bx: 5, cx: 6000, dx: BUFFER.offset }],
  ['27h', 640, { ah: 0x27, cx: 10, dx: FCB }],
  ['28h', 640, { ah: 0x28, cx: 10, dx: FCB }],
  ['4B03h', 4000, { ax: 0x4b03, bx: PARAMETERS }],
  ['4Eh', 256, { ah: 0x4e, cx: 0 }],
])('%s takes %i clocks more than a call that does no work', ([, clocks, call]) => {
  const clocksOf = withFile();
  const least = clocksOf({ ah: 0x54 });
  expectNear(clocksOf(call) - least, clocks, 2 * CLOCKS_A_COUNT);
});
