import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { nativeModules } from './tests/support/native-modules.ts';

/** They take most of the time, so `npm test` leaves them to `npm run soak`. */
const SLOW = [
  // In a browser or a terminal.
  'web/{browser,calculator,debugger,drive,firefox,games,includes,lost-work,touch,typing,undo,workbench}',
  'players/{graphics,keys,terminal}',
  'gfpoken/live',
  // Beside another program.
  'dos/{dosbox,dosbox-frames}',
  'gfpoken/original-peer',
  'serve/{command,real-client}',
  'pc/{i386-forms,disassembler/round-trip}',
  // On thousands of cases.
  'pc/{i286-cases,i8086-cases}',
  'hp48sx/saturn-cases',
  'fuzz/parsers',
  // With many processes, or long runs.
  'suite/{bench,compare,html-report,includes,interrupts,readings}',
  'dos/{boot/reels,crashes,manual,shortcuts,write-back}',
  'cli/changing-modes',
  'debug/profile',
  'hp48/{checks,objects}',
].map((names) => `tests/${names}.test.ts`);
const SOAKS = 'tests/soaks/*.test.ts';

function filesFor(mode: string): string[] {
  if (mode === 'soak') return [SOAKS, ...SLOW];
  return ['tests/**/*.test.ts', ...[SOAKS, ...(mode === 'quick' ? SLOW : [])].map((files) => `!${files}`)];
}

export default defineConfig(({ mode }) => ({
  plugins: [nativeModules()],
  test: {
    include: filesFor(mode),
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
