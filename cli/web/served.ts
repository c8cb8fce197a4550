// What `keyreel web` gives the page, beyond its three files.
import type { Rom } from '../../hardware/rig/contract/rom';

export const REEL_PATH = 'reel.json';
export const FIRMWARE_PATH = 'firmware.bin';

export interface ServedReel {
  /** The reel's path among the files. */
  readonly path: string;
  /** In base64, by path. */
  readonly files: Readonly<Record<string, string>>;
  /** It changes when any of the files does. */
  readonly digest: string;
}

/** Set on `globalThis`, ahead of the page's own script. */
export interface Preamble {
  readonly keyreelRoms?: readonly Rom[];
  readonly keyreelHasReel?: boolean;
  readonly keyreelHasFirmware?: boolean;
}
