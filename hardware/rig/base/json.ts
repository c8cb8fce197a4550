export type Json = string | number | boolean | null | readonly Json[] | { readonly [name: string]: Json | undefined };

/** Bytes as pins hold them: an object with a field for each index. */
export function indexed(bytes: Uint8Array): Json {
  return Object.fromEntries(bytes.entries());
}
