// Settings of the JavaScript engine. They hold for all threads of the process, and change no result.
import { setFlagsFromString } from 'node:v8';

/** A reel's pattern, such as /(a+)+$/, must not take for ever on some program's output. */
export function boundPatterns(): void {
  setFlagsFromString('--enable-experimental-regexp-engine-on-excessive-backtracks');
}

/** For thousands of short runs, which keep little. Each thread would otherwise let its heap grow fourfold between collections. */
export function keepHeapsSmall(): void {
  setFlagsFromString('--heap-growing-percent=30');
}
