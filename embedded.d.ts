/** A kernel that the build has embedded. The module is compiled on the first call and then shared. */
declare module '#kernels/*' {
  export default function compiled(): WebAssembly.Module;
}

/** MOVE's own levels, which the build has parsed. */
declare module '#prepared/levels' {
  export default function levels(): import('./engines/move/level').Collection;
}

/** The PC's font, which the build has read from its sheet. */
declare module '#prepared/font' {
  export default function font(): number[];
}

/** GFingerPoken's pieces, which the build has cut into glyphs at both sizes. */
declare module '#prepared/*-glyphs' {
  export default function glyphs(): import('./roms/gfpoken/glyphs').GlyphSet;
}

/** A data file that the build has embedded as text. */
declare module '*?raw' {
  const text: string;
  export default text;
}
