// Every scene: its source, what it is assembled with, and the size that its picture must have.
import { execFileSync } from 'node:child_process';
import { scratch } from '../../support/cli';
import { program } from '../../support/needs';

const NINE_DOTS = [720, 400];
const SIZES = {
  4: [320, 200],
  5: [320, 200],
  6: [640, 200],
  '0Dh': [320, 200],
  '0Eh': [640, 200],
  '0Fh': [640, 350],
  '10h': [640, 350],
  '11h': [640, 480],
  '12h': [640, 480],
  '13h': [320, 200],
};

/** `words` are NASM's definitions, such as `PAN=3 STEADY`. */
function scene(source, mode, words = '', size = undefined) {
  const defines = words.split(' ').filter(Boolean);
  const [width, height] = size ?? SIZES[mode] ?? (defines.includes('EIGHT_DOTS') ? [640, 400] : NINE_DOTS);
  return {
    name: [source, mode, ...defines].join('-').replaceAll(/[=_]/g, '-').toLowerCase(),
    source,
    defines: [`MODE=${mode}`, ...defines],
    width,
    height,
    // DOSBox's default machine has exact colours, but draws all text with 8 dots to a cell.
    machine: width === NINE_DOTS[0] ? 'vgaonly' : 'svga_s3',
  };
}

const inModes = (source, modes, words = '') => modes.split(' ').map((mode) => scene(source, mode, words));
const modeX = (width, height, more = '') =>
  scene('mode-x', '13h', `ACROSS=${width} DOWN=${height} ${more}`, [width, height]);

export const SCENES = [
  ...inModes('memory', '0 1 2 3 7 4 5 6 0Dh 0Eh 0Fh 10h 11h 12h 13h'),
  ...inModes('memory', '1 3', 'EIGHT_DOTS'),
  scene('rows', '3', 'LINES=8'),
  scene('rows', '3', 'LINES=8 SCAN_LINES=350', [640, 350]),
  scene('rows', '3', 'LINES=14'),
  scene('two-fonts', '3'),
  scene('font-plane', '3'),
  scene('kept-memory', '12h', 'NEXT=0Dh', SIZES['0Dh']),

  ...inModes('pixels', '4 6 0Dh 11h 12h 13h'),
  ...inModes('characters', '3 4 6 0Dh 10h 12h 13h'),
  scene('characters', '10h', 'LINES=8'),
  ...inModes('read-back', '4 12h 13h'),
  ...inModes('scroll', '3 4 6 0Dh 12h 13h'),
  ...inModes('pages', '1 3 0Dh 0Eh 10h'),

  scene('cga-palette', '4', 'BACKGROUND=01h PALETTE=0'),
  scene('cga-palette', '4', 'BACKGROUND=1Ch PALETTE=0'),
  scene('cga-palette', '4', 'BACKGROUND=06h PALETTE=1'),
  scene('cga-palette', '0Dh', 'BACKGROUND=19h PALETTE=0'),
  ...inModes('palette', '4 0Dh 13h'),
  scene('palette', '3', 'EIGHT_DOTS'),
  scene('palette', '12h', 'SELECT=2'),
  scene('palette', '12h', 'SELECT=4'),
  scene('palette', '13h', 'PIXEL_MASK=0B5h'),
  scene('palette', '12h', 'PIXEL_MASK=035h'),
  scene('dac', '13h', 'FROM=13h GREY'),
  ...['3', '0Dh', '12h'].map((from) => scene('dac', '13h', `FROM=${from}`)),
  // The default machine has S3's monochrome colours, and this one IBM's.
  { ...scene('dac', '13h', 'FROM=7'), machine: 'vgaonly' },

  modeX(320, 240),
  modeX(320, 200, 'PAGE=2'),
  modeX(320, 400, 'PAGE=1'),
  modeX(360, 480),

  ...[0, 1, 2, 3].map((mode) => scene('writing', '12h', `WRITE_MODE=${mode}`)),
  scene('writing', '13h', 'UNCHAINED WRITE_MODE=0'),
  scene('reading', '12h'),

  scene('scan', '0Dh', 'PAN=5'),
  scene('scan', '0Dh', 'PAN=3 SPLIT=299'),
  scene('scan', '12h', 'PAN=7 SPLIT=200'),
  scene('scan', '12h', 'PAN=2 SPLIT=410 STEADY'),
  scene('scan', '13h', 'PAN=2 SPLIT=319'),
  scene('scan', '13h', 'UNCHAINED PAN=6'),
  scene('scan', '13h', 'UNCHAINED DOWN=240 PAN=4 SPLIT=379', [320, 240]),
  scene('scan', '13h', 'UNCHAINED DOWN=240 PAN=6 SPLIT=199 STEADY', [320, 240]),
  // The default machine has more than a VGA's 256 KB, so its addresses do not wrap.
  { ...scene('wrap', '12h'), machine: 'vgaonly' },
  { ...scene('wrap', '13h', 'UNCHAINED'), machine: 'vgaonly' },
  scene('wrap', '4'),
  scene('scan', '3', 'SPLIT=262 FIRST_LINE=5'),
  scene('scan', '3', 'PAN=3 SPLIT=303'),
  scene('scan', '3', 'PAN=1 SPLIT=199 STEADY'),

  ...inModes('file', '12h 13h'),
  ...inModes('pointer', '3 6 0Dh 12h 13h', 'X=202 Y=93'),
  scene('pointer', '10h', 'X=634 Y=2'),
];

const assembled = new Map();

/** The scene's .COM file. */
export function assembleScene(context, { name, source, defines }) {
  if (assembled.has(name)) return assembled.get(name);
  const box = scratch();
  const args = ['-f', 'bin', ...defines.map((define) => `-D${define}`), '-o', box.path('out'), `${source}.asm`];
  execFileSync(program(context, 'nasm'), args, { cwd: import.meta.dirname });
  assembled.set(name, box.bytes('out'));
  return assembled.get(name);
}
