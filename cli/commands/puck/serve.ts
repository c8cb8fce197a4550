import { createServer } from 'node:net';
import { type Command, Option } from 'commander';
import { refuse } from '../../../hardware/rig/base/input-error';
import { boot } from '../../../hardware/rig/live/store';
import type { PuckProgram } from '../../../roms/puck/game/program';
import { puck } from '../../../roms/puck/rom';
import type { Context } from '../../host/context';
import { type Address, LAST_PORT, LOOPBACK, listen } from '../../host/tcp';
import { Recording } from '../../serve/recording';
import { HockeyServer } from '../../serve/server';
import { addCommand, integerFlag } from '../flags/common';
import { optionFlags, settingsFromFlags } from '../flags/rom-options';

const NETREK_PORT = 2592;
/** How late an update may be. The pacer keeps such lateness from adding up. */
const CLOCK_MS = 5;
const SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM'];

function runUntilOver(server: HockeyServer): Promise<void> {
  return new Promise((resolve) => {
    const clock = setInterval(() => {
      server.keepTime(performance.now());
      if (server.isOver) stop();
    }, CLOCK_MS);
    const stop = (): void => {
      clearInterval(clock);
      resolve();
    };
    for (const signal of SIGNALS) process.on(signal, stop);
  });
}

async function serve(context: Context, flags: Address & { readonly record?: string }): Promise<void> {
  const { host, port, record } = flags;
  // To Node, no address means every address.
  if (host === '') refuse('--host: expected an address, such as 0.0.0.0 for all of them');
  const session = boot(puck, settingsFromFlags(puck, flags), (path) => ({ path, bytes: context.inputs.read(path) }));
  const { world } = (session.program as PuckProgram).match;
  if (!world.isHockey) refuse('--scene: the server needs hockey, and this scene has none');

  const listener = createServer();
  // The port comes first, so that a second server cannot overwrite the first one's recording.
  const bound = await listen(listener, { host, port });
  const log = (line: string): void => context.output.warn(line);
  const recording = record === undefined ? undefined : new Recording(context, record, session, log);
  const server = new HockeyServer(session, { log, afterTick: () => recording?.afterTick() });
  listener.on('connection', (socket) => server.accept(socket));
  const over = runUntilOver(server);
  context.output.print(`hockey is on at ${host}:${bound} (Ctrl-C ends it)`);
  await over;
  listener.close();
  server.shutDown();
  recording?.close();
  context.output.print('hockey is over');
  if (recording?.isCutShort) context.status.note('badInput');
  else if (recording) context.output.print(`recorded ${record}`);
}

export function addServe(context: Context, game: Command): void {
  const command = addCommand(
    game,
    'serve',
    'a hockey server for Netrek clients',
    'puck serve --bots 6 --record match.reel',
  )
    .option('--port <number>', 'the port, or 0 for any free one', integerFlag(0, LAST_PORT), NETREK_PORT)
    .option('--host <address>', 'the address to listen on', LOOPBACK)
    .option('--record <file>', 'write the match as a reel')
    .addOption(new Option('-l, --games [count]', `${puck.options.games.help} (default 0)`).preset('1'))
    .action((flags) => serve(context, flags));
  for (const flag of optionFlags(puck)) if (flag.name() !== 'games') command.addOption(flag);
}
