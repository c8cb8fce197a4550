// What a terminal tells the player.
import type { HostKey } from '../../hardware/rig/live/host-keys';

/** With Ctrl or Alt, `text` is still the character on the key. */
export interface TerminalKey extends HostKey {
  readonly kind: 'key';
  readonly action: 'press' | 'repeat' | 'release';
  readonly control: boolean;
  readonly alt: boolean;
  readonly shift: boolean;
}

export interface TerminalMouse {
  readonly kind: 'mouse';
  /** From 0. */
  readonly column: number;
  readonly row: number;
  /** Not given if the mouse only moved. */
  readonly button?: 'left' | 'middle' | 'right';
  readonly down: boolean;
}

export type TerminalEvent =
  | TerminalKey
  | TerminalMouse
  | { readonly kind: 'blur' }
  /** The answer to our query: whether releases will be reported for every key. */
  | { readonly kind: 'protocol'; readonly hasReleases: boolean };
