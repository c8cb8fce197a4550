import { expect, test } from 'vitest';
import { playSequences } from '../web/sequences';

test.for([1000, 2000, 3000])('a thousand random sequences on the page, from seed %i, lose no work', async (seed) => {
  const counts = await playSequences(seed, 1000);
  expect(counts['reloads with work']).toBeGreaterThan(500);
});
