// A ROM for `--rom-module`, on a machine that goes through screen modes as its `modes` option says.
// `text*2,320x200*5` is two ticks of text and then five of graphics, and the last mode stays.
import { defineRom, pc, textOption } from 'keyreel';

const TEXT = { width: 720, height: 400, isText: true };
const PALETTE = Array.from({ length: 256 }, (_, index) => (index << 16) | (((index * 7) % 256) << 8) | (index && 255));

function modesOf(text) {
  return text.split(',').flatMap((part) => {
    const [name, ticks = 1] = part.split('*');
    const [width, height] = name.split('x').map(Number);
    return Array(Number(ticks)).fill(name === 'text' ? TEXT : { width, height });
  });
}

class Screen {
  state = { tick: 0, quarters: 0, point: '' };
  stateful = [this.state];
  modes = [TEXT];
  listener = undefined;

  get mode() {
    return this.modes[Math.min(this.state.tick, this.modes.length - 1)];
  }

  input({ kind, x, y }) {
    if (kind === 'point') this.state.point = `${x},${y}`;
  }

  tick() {
    this.state.tick++;
    for (const share of [0.2, 0.45, 0.7, 0.95]) {
      this.state.quarters++;
      if (!this.mode.isText) this.listener?.(share);
    }
  }

  /** Text has a mark in its top left corner. Graphics have a box over their middle half, whose colour counts refreshes. */
  picture(spare) {
    const { width, height, isText } = this.mode;
    const pixels = spare?.pixels.length === width * height ? spare.pixels.fill(0) : new Uint8Array(width * height);
    if (isText) return { width, height, pixels: pixels.fill(1, 0, 9), palette: [0x000000, 0xffffff] };
    for (let y = height >> 2; y < (3 * height) >> 2; y++)
      pixels.fill(1 + (this.state.quarters % 255), y * width + width / 4, y * width + (3 * width) / 4);
    return { width, height, pixels, palette: PALETTE };
  }

  visible() {
    return this.picture().pixels;
  }

  cells() {
    if (!this.mode.isText) return undefined;
    const characters = [...'Some text'.padEnd(2000)];
    const [foreground, background] = [1, 0].map((index) => new Uint8Array(2000).fill(index));
    return { columns: 80, rows: 25, characters, foreground, background, palette: [0x000000, 0xffffff] };
  }

  pointerRange() {
    return this.mode.isText ? { width: 80, height: 25 } : this.mode;
  }

  watchRefreshes(listener) {
    this.listener = listener;
  }
}

const largest = { width: 800, height: 600 };

export default defineRom({
  name: 'modes',
  summary: 'Goes through screen modes',
  machine: { ...pc, pointer: largest, largestPicture: { ...largest, colours: 256 }, create: () => new Screen() },
  options: { modes: textOption('the modes in turn', 'MODE*TICKS,...', modesOf, 'text*20,320x200') },
  boot: (screen, { modes }) => {
    screen.modes = modes;
    return { stateful: [], tick: () => {}, describe: () => ({ tick: screen.state.tick }), screen };
  },
  probes: { point: { help: 'the last point', type: 'text', read: ({ screen }) => screen.state.point } },
  controls: [],
});
