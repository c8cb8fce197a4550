// lamps.ts
import { defineRom, type Hp48sx, hp48sx, integerOption, type Program, type Report } from 'keyreel';

// The key buffer holds the calculator's own codes: row times ten plus column.
const LEFT = 34;
const RIGHT = 36;
const ENTER = 51;
const PITCH = 16;

class Lamps implements Program {
  readonly state: { lit: boolean[]; cursor: number };
  // Everything that changes is listed here, which is all that snapshots need.
  readonly stateful: object[];

  constructor(
    private readonly machine: Hp48sx,
    count: number,
    private readonly report: Report,
  ) {
    this.state = { lit: Array(count).fill(true), cursor: 0 };
    this.stateful = [this.state];
    this.draw();
  }

  tick(): void {
    const { state } = this;
    const key = this.machine.firmware.keys.take();
    if (key === LEFT && state.cursor > 0) state.cursor--;
    if (key === RIGHT && state.cursor < state.lit.length - 1) state.cursor++;
    if (key === ENTER) {
      state.lit = state.lit.map((lit, at) => (Math.abs(at - state.cursor) <= 1 ? !lit : lit));
      if (!state.lit.includes(true)) this.report('won');
    }
    if (key !== 0) this.draw();
  }

  // The GAME digest is taken over this.
  describe() {
    return this.state;
  }

  private draw(): void {
    const { screen } = this.machine;
    screen.clear();
    this.state.lit.forEach((lit, at) => {
      screen.fill(2 + at * PITCH, 20, 14, 14);
      screen.fill(3 + at * PITCH, 21, 12, 12, lit);
    });
    screen.draw(['..#..', '.###.', '#####'], 6 + this.state.cursor * PITCH, 38);
  }
}

export default defineRom({
  name: 'lamps',
  summary: 'Put out all the lamps',
  machine: hp48sx,
  options: { count: integerOption('how many lamps', 3, 8, 5) },
  boot: (machine, { count }, report) => new Lamps(machine, count, report),
  probes: {
    lit: { help: 'lamps that are lit', type: 'integer', read: ({ state }: Lamps) => state.lit.filter(Boolean).length },
    cursor: { help: 'the lamp at the cursor', type: 'integer', read: ({ state }: Lamps) => state.cursor },
  },
  events: { won: 'the last lamp went out' },
  invariants: { 'the cursor is on a lamp': ({ state }: Lamps) => state.cursor in state.lit },
  controls: [
    { keys: ['left', 'right'], does: 'choose a lamp' },
    { keys: ['enter'], does: 'switch it and its neighbours' },
  ],
});
