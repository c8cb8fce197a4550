import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { nativeModules } from './tests/support/native-modules.ts';

export default defineConfig(({ mode }) => ({
  plugins: [nativeModules()],
  test: {
    include: mode === 'soak' ? ['tests/soaks/*.test.ts'] : ['tests/**/*.test.ts', '!tests/soaks/**'],
    setupFiles: ['tests/support/setup.ts'],
    // The tests run what was built at the start, so a change needs another run.
    watch: false,
    // Generous, because it guards against hangs only: speed belongs to the benchmarks.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    isolate: false,
    // Many tests wait for a terminal or a peer, so there are more workers than cores.
    maxWorkers: Math.max(4, availableParallelism()),
  },
}));
