import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import fc from 'fast-check';
import { listen } from '../../cli/host/tcp';
import { layerOf } from '../../engines/gfpoken/game';
import { ballAtPort, gridText } from '../../engines/gfpoken/grid';
import { seededPick } from '../../engines/random';
import { STATEMENTS } from '../../hardware/rig/reel/statement';
import { splitHead } from '../../hardware/rig/reel/words';
import { vector } from '../support/needs';
import { play } from '../support/rig';

export const EVERY_CATEGORY = [100, 100, 100, 100, 100, 100, 100];

export const vectors = (name) =>
  readFileSync(vector(`gfpoken/${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Small grids made of a few codes each, so that like pieces meet. */
export const smallGrids = (side = 3) =>
  fc
    .tuple(
      fc.integer({ min: 1, max: side }),
      fc.integer({ min: 1, max: side }),
      fc.array(fc.integer({ min: 1, max: 32 }), { minLength: 1, maxLength: 4 }),
      fc.nat(),
    )
    .map(([width, height, pieces, seed]) => {
      const pick = seededPick(seed);
      const codes = Uint8Array.from({ length: width * height }, () => (pick(5) < 2 ? pieces[pick(pieces.length)] : 0));
      return { width, height, codes };
    });

export function sitDown(settings = {}, files = {}) {
  const header = Object.entries(settings).map(([name, value]) => `set ${name} ${value}`);
  return seatAt(play(['rom gfpoken', ...header].join('\n'), files));
}

/** A player at the screen. The cells come from the formulas in the docs, not from the program. */
export function seatAt(session) {
  const game = () => session.program.controller.game;
  const size = () => (game().width <= 10 && game().height <= 9 ? [5, 2] : [3, 1]);
  const seat = {
    session,
    game,
    /** Every statement carried out. */
    done: [],
    square: (x, y) => `${size()[0] * (x + 1)} ${1 + size()[1] * (y + 1)}`,
    port: (port) => seat.square(ballAtPort(game(), port).x, ballAtPort(game(), port).y),
    tray: (kind) => {
      const has = (other) => game().tray[other] > 0 || game().player.some((code) => KIND_OF[code] === other);
      const slot = game().tray.filter((_, other) => other < kind && has(other)).length;
      const [columns, rows] = size();
      const perColumn = 20 / rows;
      return `${columns * (game().width + 2) + 1 + 9 * Math.floor(slot / perColumn)} ${2 + rows * (slot % perColumn)}`;
    },
    do(...lines) {
      seat.done.push(...lines);
      for (const [keyword, rest] of lines.map(splitHead)) {
        const { inputs = [], gestures = [], ticks = 0 } = STATEMENTS[keyword](rest, session.rom);
        for (const input of inputs) session.input(input);
        session.step(ticks);
        for (const beat of gestures.flatMap(({ beats, times }) => Array(times).fill(beats).flat())) {
          for (const input of beat) session.input(input);
          session.step(1);
        }
      }
      return seat;
    },
    settle() {
      while (session.probes().rolling) session.step(1);
      return seat;
    },
    fire: (...ports) => ports.reduce((_, port) => seat.do(`click ${seat.port(port)}`).settle(), seat),
    place: (kind, x, y) => seat.do(`drag ${seat.tray(kind)} ${seat.square(x, y)}`),
    /** Puts down a whole grid, phases and all. */
    build(text) {
      for (const [y, row] of text.split('/').entries()) {
        for (const [x, code] of Array.from(row, (digit) => Number.parseInt(digit, 36)).entries()) {
          if (code === 0) continue;
          seat.place(KIND_OF[code], x, y);
          for (let phase = KIND_OF.indexOf(KIND_OF[code]); phase < code; phase++) seat.do(`click ${seat.square(x, y)}`);
        }
      }
      return seat;
    },
    grid: (layer = 'player') => gridText(layerOf(game(), layer)),
    probes: () => session.probes(),
    screen: () => session.text().join('\n'),
  };
  return seat;
}

const KIND_OF = [-1, ...Array.from('012233334567889abbcdefgggghhhhij', (digit) => Number.parseInt(digit, 36))];

/** A port that we have just given up. */
export async function freePort() {
  const server = createServer();
  const port = await listen(server, { host: '127.0.0.1', port: 0 });
  await once(server.close(), 'close');
  return port;
}
