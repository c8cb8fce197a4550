import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: 'tests', include: ['tests/**/*.test.ts', '!tests/soaks/**'] } },
      { extends: true, test: { name: 'soaks', include: ['tests/soaks/*.test.ts'] } },
    ],
    setupFiles: ['tests/support/setup.ts'],
    // Generous, because it guards against hangs only: speed belongs to the benchmarks.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    isolate: false,
    // Many tests wait for a terminal or a peer, so no core is left for the runner itself.
    maxWorkers: Math.max(3, availableParallelism()),
  },
});
