// The command line as a process. Tests load the same bundle, and call `runCommand` with a context of their own.
import { Context } from '../host/context';
import { boundPatterns } from '../host/engine';
import { runCommand } from './program';

export { Context, runCommand };

export async function main(): Promise<void> {
  boundPatterns();
  const context = new Context();
  const { status } = context;
  process.on('uncaughtException', (error) => {
    status.noteError(error);
    process.exit(status.code);
  });
  process.exitCode = await runCommand(context, process.argv.slice(2));
  if (status.isAborted) process.exit();
}

// `compare` runs a kept copy of this file by itself.
if ((require as NodeJS.Require).main === module) void main();
