// A shot chart: from each of a grid of places, a ray in every direction in which a free shot scores.
import { Team } from '../../../engines/puck/codes';
import type { Place } from '../../../engines/puck/geometry';
import { Match } from '../../../engines/puck/match';
import { GALAXY, LEFT_BOARDS, RIGHT_BOARDS } from '../../../engines/puck/rink';
import { DIRECTIONS, flyShots, type Shot } from '../../../engines/puck/shots';
import { Colour, type Shape } from '../../../hardware/netrek/display-list';
import { paint } from '../../../hardware/netrek/painter';
import { grouped } from '../../../hardware/rig/base/text';
import type { Picture } from '../../../hardware/rig/contract/picture';
import { mapCamera } from '../controls/layout';
import { centred, colourOf, rinkShapes } from './art';

const SIZE = 1000;
const MARGIN = 20;
const LEGEND_HEIGHT = 64;
const COLUMNS = 13;
const ROWS = 20;
const RAY = 2200;

/** Every direction from the middle of each cell of the grid. */
export function gridOfShots(): Shot[] {
  return Array.from({ length: COLUMNS * ROWS * DIRECTIONS }, (_, at) => {
    const cell = Math.floor(at / DIRECTIONS);
    return {
      x: Math.round(LEFT_BOARDS + (((cell % COLUMNS) + 0.5) * (RIGHT_BOARDS - LEFT_BOARDS)) / COLUMNS),
      y: Math.round(((Math.floor(cell / COLUMNS) + 0.5) * GALAXY) / ROWS),
      dir: at % DIRECTIONS,
    };
  });
}

export function shotChart(shots: readonly Shot[], persec: number): Picture {
  const compass = new Match();
  const camera = mapCamera(SIZE);
  const goals = flyShots(shots, persec).map(({ goal }) => goal);
  const rays = shots.flatMap((shot, at): Shape[] =>
    goals[at]
      ? [['line', colourOf(goals[at]), ...camera.at(shot), ...camera.at(compass.ahead(shot, shot.dir, RAY))]]
      : [],
  );
  const places = new Map(shots.map((shot): [string, Place] => [camera.at(shot).join(), shot]));
  const dots = Array.from(places.values(), (place): Shape => ['disc', Colour.grey, ...camera.at(place), 1]);
  const count = (team: Team): string => grouped(goals.filter((goal) => goal === team).length);
  const legend = [
    centred(
      Colour.white,
      SIZE / 2,
      8,
      `${grouped(shots.length)} free shots, at ${persec} calls a second: a ray is one that scores`,
      2,
    ),
    centred(colourOf(Team.klingon), Math.round(SIZE / 3), 34, `${count(Team.klingon)} for the Klingons`, 2),
    centred(colourOf(Team.orion), Math.round((2 * SIZE) / 3), 34, `${count(Team.orion)} for the Orions`, 2),
  ];
  const panes = [
    { name: 'legend', x: 0, y: 0, width: SIZE, height: LEGEND_HEIGHT, shapes: legend },
    {
      name: 'rink',
      x: 0,
      y: LEGEND_HEIGHT,
      width: SIZE,
      height: SIZE + 2,
      shapes: [...rinkShapes(camera, 3), ...rays, ...dots],
    },
  ];
  return paint(panes, SIZE, LEGEND_HEIGHT + SIZE + MARGIN);
}
