// What the shell writes.
import type { Dos } from '../dos';
import { type OpenFile, STDOUT } from '../files';
import { CommandError, Interrupted } from './errors';

export const STDERR = 2;

/** Gives up the command if Ctrl+C is the next key. */
export function heedBreak({ console }: Dos): void {
  if (!console.takeBreak()) return;
  console.show('^C\r\n');
  throw new Interrupted();
}

/** As in DOS, Ctrl+C is noticed when something is written to the screen. */
export function write(dos: Dos, file: OpenFile, text: string): void {
  if (text === '') return;
  if (file.device === 'CON') heedBreak(dos);
  if (dos.files.write(file, text) < text.length && !file.device) throw new CommandError('Insufficient disk space');
}

/** A program may have closed standard output before it started the shell. */
export function print(dos: Dos, text: string): void {
  const file = dos.files.find(STDOUT);
  if (file) write(dos, file, text);
}

export const printLine = (dos: Dos, text = ''): void => print(dos, `${text}\r\n`);

/** Errors go to the screen whatever is redirected, unless CTTY has named another device. */
export function showError({ console, files }: Dos, message: string): void {
  if ((files.find(STDERR)?.device ?? 'CON') === 'CON') console.show(`${message}\r\n`);
}
