/** `import()` for other people's modules. Node refuses it in code from the code cache, so this is built as a file apart. */
export function importModule<T>(specifier: string): Promise<T> {
  return import(specifier);
}
