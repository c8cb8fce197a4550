import { Command, CommanderError } from 'commander';
import { InputError } from '../hardware/rig/input-error';
import { version } from '../package.json';
import { commandsFor } from './commands/list';
import { systemCause } from './files';
import { STATUS, showProgress, warn } from './output';

const INTERNAL_FAULT = 70;

/** Bad input and a failing system get one plain message. Anything else is our own fault, and keeps its stack trace. */
function exitOn(error: unknown): void {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? STATUS.passed : STATUS.badInput);
  // A reader such as `head` has seen enough.
  if ((error as NodeJS.ErrnoException).code === 'EPIPE') process.exit();
  const message = error instanceof InputError ? error.message : systemCause(error);
  if (message === undefined) {
    warn(error instanceof Error ? String(error.stack) : String(error));
    process.exit(INTERNAL_FAULT);
  }
  showProgress();
  warn(`keyreel: ${message}`);
  process.exit(STATUS.badInput);
}

const program = new Command('keyreel')
  .description('Classic games on simulated hardware: replay keystrokes as tests, export frames, time the core loops')
  .version(version)
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({ outputError: (text) => warn(`keyreel: ${text.replace(/^error: /, '').trimEnd()}`) })
  .addHelpText('after', '\nExample:\n  keyreel run level1.reel --png last.png');

async function main(): Promise<void> {
  for (const load of commandsFor(process.argv[2])) (await load())(program);
  await program.parseAsync();
}

process.on('uncaughtException', exitOn);
main().catch(exitOn);
