/** For what may be forbidden or broken, and can be done without. */
export function unlessItThrows<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
