/** Loaded on first use, since most runs compress nothing and it brings all of Node's streams with it. */
export function zlib(): typeof import('node:zlib') {
  return process.getBuiltinModule('node:zlib');
}
