// A ROM whose picture changes its size and palette. Space shows the next slide, three ticks later.

const FADE_TICKS = 3;
const SIZES = [
  [720, 400],
  [320, 200],
  [320, 200],
  [360, 240],
];

/** Diagonal bands in 256 colours. `turn` moves the colours to other indices, and `tint` changes them. */
export function bands(width, height, { turn = 0, tint = 0 } = {}) {
  const pixels = new Uint8Array(width * height);
  for (let at = 0; at < pixels.length; at++) pixels[at] = (at % width) + Math.floor(at / width) + turn;
  return {
    width,
    height,
    pixels,
    palette: Array.from({ length: 256 }, (_, at) => ((at - turn) & 0xff) * 0x010100 + tint),
  };
}

class Projector {
  state = { ticks: 0, slide: 0, fade: 0, isHeld: false, pointed: '' };
  stateful = [this.state];
  look = { tint: 0, blinks: false };

  input(input) {
    if (input.kind === 'point') this.state.pointed = `${input.x},${input.y}`;
    else if (input.key === 'leftbutton') this.state.isHeld = input.down;
    if (input.down) this.state.fade = FADE_TICKS;
  }

  tick() {
    const { state } = this;
    state.ticks++;
    if (state.fade > 0 && --state.fade === 0) state.slide = (state.slide + 1) % SIZES.length;
  }

  /** Its indices change with every tick, and its colours only with the slide. */
  steadyPicture() {
    const { slide, ticks } = this.state;
    return bands(...SIZES[slide], { turn: ticks, tint: slide + this.look.tint });
  }

  picture() {
    const picture = this.steadyPicture();
    if (this.look.blinks && this.state.ticks % 2) picture.pixels[0]++;
    return picture;
  }

  visible = () => Uint8Array.of(this.state.slide, this.look.tint);

  pointerRange() {
    const [width, height] = this.state.slide === 0 ? [80, 25] : SIZES[this.state.slide];
    return { width, height };
  }
}

const number = { type: 'integer', help: '', range: '', default: '0', parse: Number };
const probe = (field) => ({ help: '', read: ({ state }) => state[field] });

export default {
  name: 'slides',
  summary: '',
  machine: {
    name: 'projector',
    summary: '',
    rate: { ticks: 10, seconds: 1 },
    keys: [{ name: 'space' }, { name: 'leftbutton' }],
    spell: () => undefined,
    pointer: { width: 800, height: 600 },
    otherSizes: [{ width: 320, height: 200 }],
    largestPicture: { width: 800, height: 600, colours: 256 },
    create: () => new Projector(),
  },
  options: { tint: number, blinks: number },
  probes: {
    frame: probe('slide'),
    still: probe('fade'),
    ticks: probe('ticks'),
    pointed: probe('pointed'),
    held: probe('isHeld'),
  },
  controls: [],
  boot(machine, look) {
    machine.look = look;
    return { state: machine.state, stateful: [], describe: () => machine.state, tick() {} };
  },
};
