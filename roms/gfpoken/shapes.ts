// How each piece looks. A shape is a test on points from -1 to 1, right and down, so it can be drawn at any size.
import { GREY, LIGHT_CYAN, LIGHT_GREEN, LIGHT_MAGENTA, LIGHT_RED, WHITE } from './colours';

/** `isOdd` alternates from dot to dot, for shading. */
export type Outline = (x: number, y: number, isOdd: boolean) => boolean;

export interface Shape {
  readonly outline: Outline;
  /** The stand-ins of its cells: two when small, and two rows of four when large. */
  readonly small: string;
  readonly large: string;
  readonly colour: number;
}

const { abs, max } = Math;
const within = (x: number, y: number, radius: number): boolean => x * x + y * y < radius * radius;
const mirrored =
  (outline: Outline): Outline =>
  (x, y, isOdd) =>
    outline(-x, y, isOdd);
const upturned =
  (outline: Outline): Outline =>
  (x, y, isOdd) =>
    outline(-x, -y, isOdd);

const back: Outline = (x, y) => abs(x - y) < 0.22 && abs(x + y) < 1.55;
const vertical: Outline = (x, y) => abs(y) < 0.85 && abs(abs(x) - 0.5) < 0.13;
const shadedBehind: Outline = (x, y, isOdd) => back(x, y, isOdd) || (isOdd && x > y && max(x, -y) < 0.8);
const onWheels: Outline = (x, y, isOdd) =>
  back(x, y, isOdd) || within(x - 0.5, y + 0.5, 0.24) || within(x + 0.5, y - 0.5, 0.24);
const bentArrow: Outline = (x, y) =>
  x < 0 ? y < 0.1 && within(x, y, 0.7) && !within(x, y, 0.45) : abs(y + 0.56) < 0.8 * (0.55 - x);
const clockwise: Outline = (x, y, isOdd) => bentArrow(x, y, isOdd) || bentArrow(-x, -y, isOdd);

function shape(outline: Outline, small: string, top: string, bottom: string, colour: number): Shape {
  return { outline, small, large: top + bottom, colour };
}

export const SHAPES = {
  back: shape(back, ' ╲', ' ╲  ', '  ╲ ', WHITE),
  slash: shape(mirrored(back), ' ╱', '  ╱ ', ' ╱  ', WHITE),
  box: shape((x, y) => max(abs(x), abs(y)) < 0.65, '▐▌', '▗▄▄▖', '▝▀▀▘', GREY),
  sink: shape((x, y) => within(x, y, 0.25) || (within(x, y, 0.8) && !within(x, y, 0.58)), '()', '╭──╮', '╰──╯', GREY),
  vertical: shape(vertical, '││', ' ││ ', ' ││ ', LIGHT_CYAN),
  horizontal: shape((x, y, isOdd) => vertical(y, x, isOdd), '══', '────', '────', LIGHT_CYAN),
  clockwise: shape(clockwise, ' ↻', '╭─>╮', '╰<─╯', LIGHT_GREEN),
  counter: shape(mirrored(clockwise), ' ↺', '╭<─╮', '╰─>╯', LIGHT_GREEN),
  sw: shape(shadedBehind, '╲░', ' ╲░░', '  ╲░', LIGHT_MAGENTA),
  ne: shape(upturned(shadedBehind), '░╲', '░╲  ', '░░╲ ', LIGHT_MAGENTA),
  se: shape(mirrored(shadedBehind), '░╱', '░░╱ ', '░╱  ', LIGHT_MAGENTA),
  nw: shape(mirrored(upturned(shadedBehind)), '╱░', '  ╱░', ' ╱░░', LIGHT_MAGENTA),
  movingBack: shape(onWheels, '°╲', ' ╲ o', 'o ╲ ', LIGHT_RED),
  movingSlash: shape(mirrored(onWheels), '°╱', 'o ╱ ', ' ╱ o', LIGHT_RED),
  ball: shape((x, y) => within(x, y, 0.5), ' ●', ' ▄▄ ', ' ▀▀ ', WHITE),
};

/** The yellow flip indicator of a changer, seven dots square. All but the plain one show what comes next. */
export const INDICATORS = {
  flips: { standIn: '•', dots: '....... ..###.. .#####. .#####. .#####. ..###.. .......' },
  toBox: { standIn: '▫', dots: '....... .#####. .#...#. .#...#. .#...#. .#####. .......' },
  toSlash: { standIn: '/', dots: '.....## ....### ...###. ..###.. .###... ###.... ##.....' },
  toBack: { standIn: '\\', dots: '##..... ###.... .###... ..###.. ...###. ....### .....##' },
  turnsRight: { standIn: '↷', dots: '....#.. ....##. .###### ##..##. ##..#.. ##..... ##.....' },
  turnsLeft: { standIn: '↶', dots: '..#.... .##.... ######. .##..## ..#..## .....## .....##' },
};

/** By their numbers in a save. */
export const MARKS: readonly { readonly standIn: string; readonly dots: string }[] = [
  { standIn: ' ', dots: '' },
  { standIn: '○', dots: '..###.. .#...#. #.....# #.....# #.....# .#...#. ..###..' },
  { standIn: '▲', dots: '...#... ...#... ..###.. ..###.. .#####. .#####. #######' },
  { standIn: '■', dots: '....... ######. ######. ######. ######. ######. ######.' },
];

export type ShapeName = keyof typeof SHAPES;
export type IndicatorName = keyof typeof INDICATORS;

/** By code. */
// biome-ignore format: a line a family
export const LOOKS: readonly (readonly [shape?: ShapeName, indicator?: IndicatorName])[] = [
  [],
  ['back'], ['slash'],
  ['back', 'flips'], ['slash', 'flips'],
  ['back', 'toBox'], ['box', 'toSlash'], ['slash', 'toBox'], ['box', 'toBack'],
  ['box'], ['sink'],
  ['vertical'], ['horizontal'], ['vertical', 'flips'], ['horizontal', 'flips'],
  ['clockwise'], ['counter'], ['clockwise', 'flips'], ['counter', 'flips'],
  ['sw'], ['ne'], ['se'], ['nw'],
  ['sw', 'turnsRight'], ['nw', 'turnsRight'], ['ne', 'turnsRight'], ['se', 'turnsRight'],
  ['ne', 'turnsLeft'], ['nw', 'turnsLeft'], ['sw', 'turnsLeft'], ['se', 'turnsLeft'],
  ['movingBack'], ['movingSlash'],
];
