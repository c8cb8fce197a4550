// The operating system's key buffer: a ring of 16 slots, of which 15 can be full. Unverified: a key that finds it full
// is dropped.
const SLOTS = 16;

export class KeyBuffer {
  readonly state: { slots: Uint8Array; get: number; put: number } = { slots: new Uint8Array(SLOTS), get: 0, put: 0 };

  put(code: number): void {
    const { state } = this;
    const next = (state.put + 1) % SLOTS;
    if (next === state.get) return;
    state.slots[state.put] = code;
    state.put = next;
  }

  /** The code of the oldest key, or 0. */
  take(): number {
    const { state } = this;
    if (state.get === state.put) return 0;
    const code = state.slots[state.get];
    state.get = (state.get + 1) % SLOTS;
    return code;
  }

  flush(): void {
    this.state.get = this.state.put;
  }
}
