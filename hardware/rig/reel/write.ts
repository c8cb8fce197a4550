// Writes input as the statements that a person would have typed.

import type { Input } from '../machine';
import { asWord, quoted } from './words';

const LINE_WIDTH = 100;

/** `press` lines for these keys or chords, with repeats folded: `press right*3 up`. */
export function pressLines(keys: Iterable<string>): string[] {
  const lines: string[] = [];
  let line = '';
  let last: string | undefined;
  let times = 0;
  const flush = (): void => {
    const word = times > 1 ? ` ${last}*${times}` : ` ${last}`;
    if (line !== '' && line.length + word.length > LINE_WIDTH) {
      lines.push(line);
      line = '';
    }
    line = (line || 'press') + word;
    times = 0;
  };
  for (const key of keys) {
    if (times > 0 && key !== last) flush();
    last = key;
    times++;
  }
  if (times > 0) flush();
  return line === '' ? lines : [...lines, line];
}

/** The statement that gives one input and lets no time pass. */
export function inputLine(input: Input): string {
  switch (input.kind) {
    case 'key':
      return `${input.down ? 'hold' : 'release'} ${input.key}`;
    case 'point':
      return `point ${input.x} ${input.y}`;
    case 'send':
      return ['send', input.slot, input.command, ...input.args.map((arg) => asWord(String(arg)))].join(' ');
    case 'receive':
      return `receive ${quoted(input.bytes)}`;
    case 'hangup':
      return 'hangup';
  }
}
