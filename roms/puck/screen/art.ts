// The look of things: team colours, hulls, lettering and the rink's markings.
import { type ShipClass, Team } from '../../../engines/puck/codes';
import type { Place } from '../../../engines/puck/geometry';
import type { MatchView } from '../../../engines/puck/match';
import * as rink from '../../../engines/puck/rink';
import { CELL_WIDTH, Colour, type Shape } from '../../../hardware/netrek/display-list';
import type { Camera } from '../controls/layout';

const TEAM_COLOURS: Readonly<Record<Team, Colour>> = {
  [Team.independent]: Colour.grey,
  [Team.federation]: Colour.yellow,
  [Team.romulan]: Colour.red,
  [Team.klingon]: Colour.green,
  [Team.orion]: Colour.cyan,
};

export function colourOf(team: Team): Colour {
  return TEAM_COLOURS[team];
}

export function label(colour: Colour, x: number, y: number, text: string, scale = 1): Shape {
  return ['text', colour, x, y, scale, text];
}

export function centred(colour: Colour, x: number, y: number, text: string, scale = 1): Shape {
  return label(colour, x - Math.floor(([...text].length * CELL_WIDTH * scale) / 2), y, text, scale);
}

/** The right half of each class's outline from nose to tail, as tenths of its radius to the side and ahead. */
// biome-ignore format: a class a line
const HULLS: readonly (readonly number[])[] = [
  /* SC */ [0, 10,  5, -7,  0, -3],
  /* DD */ [0, 11,  2, 0,  7, -4,  7, -8,  0, -4],
  /* CA */ [0, 11,  3, 6,  2, 1,  9, -3,  8, -8,  3, -4,  0, -7],
  /* BB */ [0, 11,  4, 7,  4, 1,  9, 3,  9, -7,  4, -5,  0, -9],
  /* AS */ [0, 10,  6, 5,  6, -8,  3, -5,  0, -8],
  /* SB */ [0, 12,  3, 4,  10, 4,  6, -1,  9, -8,  0, -6],
  /* GA */ [0, 11,  6, 7,  6, 3,  2, 0,  7, -3,  7, -9,  0, -4],
];

export function hull(
  match: MatchView,
  colour: Colour,
  [x, y]: [number, number],
  kind: ShipClass,
  dir: number,
  radius: number,
): Shape {
  const nose = match.ahead({ x: 0, y: 0 }, dir, radius / 10);
  const right: number[] = [];
  const left: number[] = [];
  const outline = HULLS[kind];
  for (let at = 0; at < outline.length; at += 2) {
    const side = outline[at];
    const ahead = outline[at + 1];
    const corner = (across: number): number[] => [
      x + Math.round(ahead * nose.x - across * nose.y),
      y + Math.round(ahead * nose.y + across * nose.x),
    ];
    right.push(...corner(side));
    if (side > 0) left.unshift(...corner(-side));
  }
  return ['polygon', colour, ...right, ...left];
}

const FACEOFF_CIRCLE = 6666;

/** The ice, its lines and its goals. A `weight` of 0 gives bare outlines, for a terminal. */
export function rinkShapes(camera: Camera, weight: number): Shape[] {
  const area = (colour: Colour, from: Place, to: Place, spread = 0): Shape => {
    const [x, y] = camera.at(from);
    const [toX, toY] = camera.at(to);
    const before = spread >> 1;
    const extra = Math.max(spread, 1);
    return ['box', colour, x - before, y - before, toX - x + extra, toY - y + extra];
  };
  const level = (colour: Colour, y: number, left: number, right: number, spread = weight): Shape =>
    area(colour, { x: left, y }, { x: right, y }, spread);
  const upright = (colour: Colour, x: number, top: number, bottom: number): Shape =>
    area(colour, { x, y: top }, { x, y: bottom }, weight);
  const across = (colour: Colour, y: number): Shape => level(colour, y, rink.LEFT_BOARDS, rink.RIGHT_BOARDS);
  const goal = (team: Team, tint: Colour, line: number, back: number): Shape[] => {
    const top = Math.min(line, back);
    const bottom = Math.max(line, back);
    const netting = area(tint, { x: rink.LEFT_POST, y: top }, { x: rink.RIGHT_POST, y: bottom });
    return [
      ...(weight ? [netting, level(Colour.red, line, rink.LEFT_POST, rink.RIGHT_POST, 1)] : []),
      level(colourOf(team), back, rink.LEFT_POST, rink.RIGHT_POST),
      upright(colourOf(team), rink.LEFT_POST, top, bottom),
      upright(colourOf(team), rink.RIGHT_POST, top, bottom),
    ];
  };
  const ice = area(Colour.ice, { x: rink.LEFT_BOARDS, y: 0 }, { x: rink.RIGHT_BOARDS, y: rink.GALAXY });
  const circle: Shape = [
    'ring',
    Colour.darkRed,
    ...camera.at({ x: rink.CENTRE, y: rink.CENTRE }),
    camera.pixels(FACEOFF_CIRCLE),
  ];
  return [
    ...(weight ? [ice, circle] : []),
    across(Colour.darkRed, rink.CENTRE),
    across(Colour.blue, rink.KLINGON_BLUE_LINE),
    across(Colour.blue, rink.ORION_BLUE_LINE),
    ...goal(Team.klingon, Colour.darkGreen, rink.TOP_GOAL_LINE, rink.TOP_GOAL_BACK),
    ...goal(Team.orion, Colour.darkCyan, rink.BOTTOM_GOAL_LINE, rink.BOTTOM_GOAL_BACK),
    across(Colour.grey, 0),
    across(Colour.grey, rink.GALAXY - (weight ? 0 : rink.GALAXY / camera.size)),
    upright(Colour.grey, rink.LEFT_BOARDS, 0, rink.GALAXY),
    upright(Colour.grey, rink.RIGHT_BOARDS, 0, rink.GALAXY),
  ];
}
