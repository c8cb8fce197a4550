import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['tests/support/setup.ts'],
    // Generous, because it guards against hangs only: speed belongs to the benchmarks.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    isolate: false,
  },
});
