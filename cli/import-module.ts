// Built as a file apart, because Node refuses `import()` in code from the code cache. Load it only when it is needed:
// finding a second file would slow every start.

/** `import()` for other people's modules. */
export function importModule<T>(specifier: string): Promise<T> {
  return import(specifier);
}
