// {LdLvl}: one Kermit GET a level, from the built-in host or from whatever is on the cable.
import { parseCollection } from '../../engines/move/collection';
import type { Level } from '../../engines/move/level';
import { KermitClient } from '../../hardware/hp48sx/firmware/kermit/client';
import { KermitServer } from '../../hardware/hp48sx/firmware/kermit/server';
import type { Hp48sx } from '../../hardware/hp48sx/hp48sx';
import type { Report } from '../../hardware/rig/contract/rom';
import type { LevelMemory } from './level-memory';

export type HostKind = 'builtin' | 'cable';

/** XSB text. A row with no wall would not read as one on a line of its own, so such a level goes on a single line. */
function fileOf({ rows }: Level): string {
  return `${rows.every((row) => row.includes('#')) ? rows.join('\n') : rows.map((row) => row || '-').join('|')}\n`;
}

function levelIn(file: string): Level | undefined {
  try {
    // The bytes are not decoded, so a byte-order mark is still there.
    return parseCollection(file.replace(/^\xef\xbb\xbf/, '')).levels[0];
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

export class LevelLoader {
  readonly state: { first: number; next: number; last: number } = { first: 0, next: 0, last: 0 };
  readonly stateful: readonly object[];
  private readonly client: KermitClient;
  private readonly server?: KermitServer;

  constructor(
    private readonly machine: Hp48sx,
    private readonly levels: LevelMemory,
    readonly host: HostKind,
    private readonly report: Report,
  ) {
    this.client = new KermitClient(machine);
    const server = new KermitServer((name) => {
      const level = levels.original(Number(name.slice(1)));
      return level && fileOf(level);
    });
    this.server = host === 'builtin' ? server : undefined;
    this.stateful = [this.state, this.client.state, server.state];
  }

  start(first: number, last: number): void {
    this.state.first = first;
    this.state.next = first;
    this.state.last = last;
    this.client.get(`L${first}`);
  }

  cancel(): void {
    this.client.cancel();
  }

  /** The built-in host listens on every tick, since the end of a transfer is still on the wire when it is over. */
  serve(): void {
    const { serial } = this.machine;
    if (this.server && serial.cable.state.sent !== '')
      serial.cable.deliver(this.server.exchange(serial.cable.takeSent()));
  }

  /** Gives the closing message once the last level is in, or one has failed. */
  tick(): string[] | undefined {
    const transfer = this.client.tick();
    if (!transfer) return undefined;
    const { state } = this;
    const error = 'error' in transfer ? transfer.error : this.store(transfer.file);
    if (error !== undefined) return [`LdLvl Error: L${state.next}`, error];
    this.report('loaded', state.next);
    if (state.next === state.last) {
      return [
        state.first === state.last ? `Level ${state.last} loaded` : `Levels ${state.first} to ${state.last} loaded`,
        'Press PLAY',
      ];
    }
    this.client.get(`L${++state.next}`);
    return undefined;
  }

  private store(file: string): string | undefined {
    const level = levelIn(file);
    if (!level || level.error) return 'Not a playable level';
    return this.levels.store(this.state.next, level.rows) ? undefined : 'Insufficient Memory';
  }
}
