import { expect } from 'vitest';
import { scratch } from '../support/cli';
import { play } from '../support/rig';
import { openShell, PATIENCE } from '../support/tmux';
import { seatAt } from './support';

/** A terminal that the screen fills, so that its characters are the screen's cells. */
export async function openTerminal(context, box = scratch()) {
  const shell = await openShell(context, box, { columns: 80, rows: 26 });
  const button = (code, x, y, edge) => `\x1b[<${code};${x + 1};${y + 1}${edge}`;
  const recorded = () => play(box.read('game.reel'));
  return {
    ...shell,
    box,
    /** Replays the recording so far, with no peer, and holds it to its digests. */
    recorded,
    reach: (wanted) => expect.poll(() => recorded().probes(), PATIENCE).toMatchObject(wanted),
    play: (flags) => shell.run(`keyreel play gfpoken --record game.reel ${flags}`),
    /** Tries some mouse work on the recording, and then does it in the terminal. */
    mouse(work) {
      const seat = seatAt(recorded());
      work(seat);
      for (const statement of seat.done) {
        const [x, y, toX = x, toY = y] = statement.match(/\d+/g).map(Number);
        shell.type(button(0, x, y, 'M') + button(32, toX, toY, 'M') + button(0, toX, toY, 'm'));
      }
    },
  };
}
