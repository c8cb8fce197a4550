// How a live game reaches a peer. The player carries bytes both ways and knows nothing of what they mean.

import type { Option } from 'commander';
import type { Input } from '../../hardware/rig/contract/machine';
import type { Program } from '../../hardware/rig/contract/rom';

export interface Link {
  /** The options that tell the ROM about its peer. A recording keeps them. */
  readonly settings: Readonly<Record<string, string>>;
  /** The `receive` and `hangup` input since the last call. It is called before every tick. */
  poll(): Input[];
  /** What the machine sent in one tick, one character a byte. */
  transmit(bytes: string): void;
  /** A few words for the player's status line. */
  status(): string;
  /** The game has ended as this program stands, and a protocol may have a last word for that. */
  close(program: Program): Promise<void>;
}

/** The flags that a game adds to `play`, and the link that they ask for. */
export interface LinkProvider {
  readonly rom: string;
  flags(): Option[];
  /** Nothing if no flag asks for a peer. Throws an `InputError` if the peer cannot be had. */
  open(flags: Readonly<Record<string, unknown>>): Promise<Link | undefined>;
}
