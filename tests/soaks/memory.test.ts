// The largest inputs that the limits allow, in bounded memory.
import { describe, expect, test } from 'vitest';
import { expectRefusal, scratch, weighed } from '../support/cli';

const BOARD = '#####\n#@$.#\n#####\n';

describe('memory', () => {
  const LARGEST = '255#|#@$.250-#|252(#253-#|)255#\n\n';
  const WANDERING = `#####\n#@  #\n# $.#\n#####\n\nSolution\n4999999(rl)dR\n`;

  test.each([
    ['a thousand of the largest levels', { 'a.xsb': LARGEST.repeat(1000) }, 'run a.reel', 120],
    ['eight million blank lines', { 'a.xsb': '\n'.repeat(8_000_000) + BOARD }, 'run a.reel', 200],
    ['a reel of ten million moves', { 'a.xsb': WANDERING }, 'move verify a.xsb --reel b.reel', 200],
    ['a stamp of a million lines', { 'a.reel': `rom move\n${'press up\n'.repeat(1_000_000)}` }, 'stamp a.reel', 200],
  ])('stays in bounds for %s', (_, files, args, megabytes) => {
    const run = weighed(scratch({ 'a.reel': 'rom move\nset levels a.xsb', ...files }), args);
    expect([run.stderr, run.status]).toEqual(['', 0]);
    expect(run.megabytes).toBeLessThan(megabytes);
  });

  test('a million levels are past a stated limit', () => {
    const run = weighed(scratch({ 'a.xsb': `${BOARD}\n`.repeat(1_000_000) }), 'move levels a.xsb');
    expectRefusal(run, /limit of 100,000/);
    expect(run.megabytes).toBeLessThan(250);
  });
});
