import { expect, test } from 'vitest';
import { playSequences } from './sequences';

// The soak of the same name plays thousands.
test('random sequences in two tabs lose no work, and let no image into a document', async () => {
  const counts = await playSequences(1, 150);
  for (const what of ['refusals', 'downloads', 'reloads with work', 'sequences with several works', 'stays'])
    expect(counts[what], what).toBeGreaterThan(0);
});
