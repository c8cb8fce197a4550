/** What the rig needs from the outside. Both functions throw a `SyntaxError` that gives the cause. */
export interface Host {
  /** Reads a file that a reel names, relative to the reel. `path` is for messages, and a missing file has no bytes. */
  read(name: string): { readonly path: string; readonly bytes?: Uint8Array };
  /** Four bytes a pixel. A host without it cannot check frames in PNG files. */
  decodePng?(bytes: Uint8Array): Uint8Array;
}

export const NO_FILES: Host = { read: (path) => ({ path }) };
