// Runs the command line, and turns whatever ends it into an exit status.
import { CommanderError } from 'commander';
import { exitNow, noteError, noteOutcome, settleStatus } from '../host/status';
import { commandLine } from './program';

function exitOn(error: unknown): void {
  if (error instanceof CommanderError) noteOutcome(error.exitCode === 0 ? 'passed' : 'badInput');
  else noteError(error);
  exitNow();
}

process.on('uncaughtException', exitOn);
commandLine().parseAsync().then(settleStatus, exitOn);
