// The key matrix. Software drives the nine OUT lines and reads the six IN lines, both active high; ON has IN bit 15 to
// itself. Left out: bounce and ghosting.
import { KEY_BY_NAME, ON_LINE } from './keys';

export const OUT_LINES = 9;
const ALL_OUT_LINES: number = (1 << OUT_LINES) - 1;
export const ON_BIT: number = 1 << ON_LINE;

interface Change {
  readonly key: string;
  readonly down: boolean;
}

export class KeyMatrix {
  readonly state: { out: number; on: boolean; lines: Uint8Array; waiting: Change[] } = {
    out: 0,
    on: false,
    /** The closed keys on each OUT line. */
    lines: new Uint8Array(OUT_LINES),
    waiting: [],
  };

  change(key: string, down: boolean): void {
    this.state.waiting.push({ key, down });
  }

  /**
   * Moves the keys for the next sample, and says whether any change was waiting. A key moves at most once a sample, so
   * that even a tap which took no time at all is seen.
   */
  settle(): boolean {
    const { waiting, lines } = this.state;
    const moved: string[] = [];
    for (const { key: name, down } of waiting) {
      if (moved.includes(name)) break;
      moved.push(name);
      const key = KEY_BY_NAME.get(name);
      if (key?.in === ON_LINE) this.state.on = down;
      else if (key) lines[key.out] = down ? lines[key.out] | (1 << key.in) : lines[key.out] & ~(1 << key.in);
    }
    if (moved.length === waiting.length) this.state.waiting = [];
    else waiting.splice(0, moved.length);
    return moved.length > 0;
  }

  writeOut(lines: number): void {
    this.state.out = lines;
  }

  readIn(): number {
    const { out, on, lines } = this.state;
    let sensed = on ? ON_BIT : 0;
    // A scan drives one line at a time, so only the set bits are visited.
    for (let driven = out & ALL_OUT_LINES; driven !== 0; driven &= driven - 1)
      sensed |= lines[31 - Math.clz32(driven & -driven)];
    return sensed;
  }
}
