/** A kernel that the build has embedded. The module is compiled on the first call and then shared. */
declare module '#kernels/*' {
  export default function compiled(): WebAssembly.Module;
}

/** MOVE's own levels, which the build has parsed. */
declare module '#levels' {
  export default function levels(): import('./engines/move/level').Collection;
}

/** A data file that the build has embedded as text. */
declare module '*?raw' {
  const text: string;
  export default text;
}
