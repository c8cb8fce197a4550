import fc from 'fast-check';

fc.configureGlobal({ seed: 48, numRuns: 100 });
