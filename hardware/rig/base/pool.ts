/** Keeps kernel instances for reuse: a new one costs a memory, and a process can hold only so many. */
export class Pool<T> {
  private readonly idle: T[] = [];

  constructor(private readonly create: () => T) {}

  /** The instance is as its last user left it. */
  take(): T {
    return this.idle.pop() ?? this.create();
  }

  give(instance: T): void {
    this.idle.push(instance);
  }
}
