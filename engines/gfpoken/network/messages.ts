// The lines of the original's network protocol: a capital letter, then decimal arguments.
import type { Edit } from '../game';
import { ballAtPort, cellAt, isOnBoard, pointOf, portAt, type Size } from '../grid';

export const DEFAULT_PORT = 1279;
export const GREETING = 'GFingerPoken';
export const VERSION = '0.25';
export const QUIT = 'N';
export const CODES_A_LINE = 25;
/** With its line feed, this fills the original's buffer. */
export const LONGEST_LINE = 78;

/** In the order of their numbers on the wire, from 1. */
export const GAME_TYPES = ['shared', 'individual'] as const;
export type GameType = (typeof GAME_TYPES)[number];

// The game and whatever holds its socket signal to each other with three control characters, as a program and its modem
// would. They never reach the peer.
/** From the game: connect, or accept a connection. */
export const CALL = '\x05';
/** To the game: a peer is there. */
export const CONNECTED = '\x06';
/** From the game: close the connection. */
export const HANG_UP = '\x04';

/** What a player can do to a shared board. */
export type Play = Edit | { readonly action: 'test'; readonly port: number };

export interface Message {
  readonly letter: string;
  readonly numbers: readonly number[];
}

export function parseMessage(line: string): Message | undefined {
  const [letter, ...words] = line.split(/ +/);
  const isWellFormed = /^[A-Z]$/.test(letter) && words.every((word) => /^\d{1,3}$/.test(word));
  return isWellFormed ? { letter, numbers: words.map(Number) } : undefined;
}

export function playLine(size: Size, play: Play): string {
  const square = (cell: number): string => `${pointOf(size, cell).x} ${pointOf(size, cell).y}`;
  switch (play.action) {
    case 'place':
      return `I ${play.kind} ${square(play.cell)}`;
    case 'move':
      return `M ${square(play.cell)} ${square(play.to)}`;
    case 'flip':
      return `F ${square(play.cell)}`;
    case 'remove':
      return `R ${square(play.cell)}`;
    case 'test':
      // A port is sent as its x and y in the frame, whose top left corner is 0 0.
      return `T ${ballAtPort(size, play.port).x + 1} ${ballAtPort(size, play.port).y + 1}`;
  }
}

const ARGUMENT_COUNTS: Readonly<Record<string, number>> = { I: 3, M: 4, F: 2, R: 2, T: 2 };

/** Nothing unless the message is a play, on squares or a port that this board has. */
export function playOf(size: Size, { letter, numbers }: Message): Play | undefined {
  if (numbers.length !== ARGUMENT_COUNTS[letter]) return undefined;
  const [first, last] = [numbers.slice(0, 2), numbers.slice(-2)].map(([x, y]) => ({ x, y }));
  if (letter === 'T') {
    const port = portAt(size, { x: first.x - 1, y: first.y - 1 });
    return port === undefined ? undefined : { action: 'test', port };
  }
  if (!isOnBoard(size, last)) return undefined;
  const cell = cellAt(size, last);
  if (letter === 'I') return { action: 'place', kind: numbers[0], cell };
  if (letter !== 'M') return { action: letter === 'F' ? 'flip' : 'remove', cell };
  return isOnBoard(size, first) ? { action: 'move', cell: cellAt(size, first), to: cell } : undefined;
}
