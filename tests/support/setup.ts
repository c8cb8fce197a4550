import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

fc.configureGlobal({ seed: 48, numRuns: 100 });

// Loading extra certificates doubles the start-up time of every Node that the tests run, and none needs them.
delete process.env.NODE_EXTRA_CA_CERTS;

// What the tests' reels pass with, and what their programs save is not for the developer's own folders.
const cache = mkdtempSync(join(tmpdir(), 'keyreel-cache-'));
process.env.XDG_CACHE_HOME = cache;
process.env.XDG_DATA_HOME = join(cache, 'data');
afterAll(() => rmSync(cache, { recursive: true, force: true }));
