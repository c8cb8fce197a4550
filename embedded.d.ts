/** A kernel that the build has embedded. The module is compiled on the first call and then shared. */
declare module '#kernels/*' {
  export default function compiled(): WebAssembly.Module;
}

/** A data file that the build has embedded as text. */
declare module '*?raw' {
  const text: string;
  export default text;
}
