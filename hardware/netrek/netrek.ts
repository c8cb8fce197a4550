// A Netrek server of the ten-updates-a-second era, and one client's screen, keyboard and mouse.
//
//   send ---------> command queue --+                +--> message queue
//                                   +--> the game ---+
//   keys, pointer -> console -------+   (each tick)  +--> display list --> pixels
//
// Left out: the network and its lag, logins and the player database, and the processes that the original ran for each
// player. Commands wait for the next tick, and are then carried out in the order in which they came.
import type { Command, Input, Machine, Model, Sketch } from '../rig/contract/machine';
import type { Picture } from '../rig/contract/picture';
import { parseCommand } from './commands';
import { Console } from './console';
import { encodePanes, type Pane, SCREEN_HEIGHT, SCREEN_WIDTH } from './display-list';
import { KEYS, spell } from './keys';
import { Messages } from './messages';
import { paint } from './painter';
import { Slots } from './slots';

/** A client keeps no frame buffer. It redraws from the game's state, and so here only when somebody looks. */
export interface Client {
  panes(): readonly Pane[];
  /** The lettering, as lines. */
  lines(): readonly string[];
  /** Some of the same panes without lettering, to fit this many dots, and the few lines that matter most. */
  outline(width: number, height: number): { readonly panes: readonly Pane[]; readonly lines: readonly string[] };
}

const BLANK: Client = { panes: () => [], lines: () => [], outline: () => ({ panes: [], lines: [] }) };

export class Netrek implements Machine {
  readonly slots: Slots = new Slots();
  readonly messages: Messages = new Messages(this.slots);
  readonly console: Console = new Console();
  readonly state = {
    /** The number of the latest tick. The first is 1. */
    tick: 0,
    /** The commands for the next tick, and those of the latest. */
    pending: [] as Command[],
    commands: [] as Command[],
  };
  readonly stateful: readonly object[] = [this.state, this.slots.state, this.messages.state, this.console.state];
  client: Client = BLANK;

  input(input: Input): void {
    if (input.kind === 'send') this.state.pending.push(Object.freeze({ ...input }));
    else if (input.kind === 'key' || input.kind === 'point') this.console.queue(input);
  }

  tick(): void {
    const { state } = this;
    state.tick++;
    if (state.pending.length + state.commands.length > 0) state.commands = state.pending.splice(0);
    this.messages.tick();
    this.console.tick();
  }

  picture(): Picture {
    return paint(this.client.panes(), SCREEN_WIDTH, SCREEN_HEIGHT);
  }

  visible(): Uint8Array {
    return encodePanes(this.client.panes());
  }

  text(): readonly string[] {
    return this.client.lines();
  }

  sketch(width: number, height: number): Sketch {
    const { panes, lines } = this.client.outline(width, height);
    const extent = (edge: (pane: Pane) => number): number => Math.max(1, ...panes.map(edge));
    const picture = paint(
      panes,
      extent((pane) => pane.x + pane.width),
      extent((pane) => pane.y + pane.height),
    );
    const pointAt: Sketch['pointAt'] = (x, y) => {
      const small = panes.findLast((pane) => x >= pane.x) ?? panes[0];
      const real = this.client.panes().find(({ name }) => name === small?.name);
      if (!real) return { x: 0, y: 0 };
      const scaled = (dot: number, dots: number, pixels: number): number =>
        Math.max(0, Math.min(pixels - 1, Math.floor(((dot + 0.5) * pixels) / dots)));
      return {
        x: real.x + scaled(x - small.x, small.width, real.width),
        y: real.y + scaled(y - small.y, small.height, real.height),
      };
    };
    return { picture, lines, pointAt };
  }
}

export const netrek: Model<Netrek> = {
  name: 'netrek',
  summary: "Netrek server and client: ten updates a second, 32 player slots, one player's screen",
  rate: { ticks: 10, seconds: 1 },
  keys: KEYS,
  spell,
  pointer: { width: SCREEN_WIDTH, height: SCREEN_HEIGHT },
  command: parseCommand,
  create: () => new Netrek(),
};
