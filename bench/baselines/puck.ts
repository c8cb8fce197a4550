// A free shot in plain TypeScript, one tick at a time. It shares only the rink's measurements with the kernels.
import { Team } from '../../engines/puck/codes';
import * as rink from '../../engines/puck/rink';
import type { Outcome, Shot } from '../../engines/puck/shots';

// biome-ignore lint/suspicious/noApproximativeNumericConstant: as in the original
const PI = 3.1415;

let units: { readonly x: number[]; readonly y: number[] } | undefined;

function unitTable(wave: (angle: number) => number, shift: number): number[] {
  return Array.from({ length: 256 }, (_, dir) => Math.round(1e4 * wave((((dir + shift) & 255) * PI) / 128)) / 1e4);
}

export function flyPlainly(shot: Shot, persec: number): Outcome {
  units ??= { x: unitTable(Math.sin, 0), y: unitTable(Math.cos, 128) };
  let { x, y, dir } = shot;
  const reflectX = (line: number): void => {
    x = 2 * line - x;
    dir = (256 - dir) & 255;
  };
  const reflectY = (line: number): void => {
    y = 2 * line - y;
    dir = (128 - dir) & 255;
  };
  let ticks = 0;
  for (let call = 1, wanted = 40; wanted > 0; call++) {
    const [lastX, lastY] = [x, y];
    let speed = wanted;
    wanted = Math.min(wanted, 32);
    for (const end = ticks + 10 / persec; ticks < end; ticks++) {
      if (speed !== wanted) speed = Math.min(speed + (wanted > speed ? 10 : -10), 30);
      x = (x + 20 * speed * units.x[dir]) | 0;
      y = (y + 20 * speed * units.y[dir]) | 0;
      if (x < 0 || x > rink.GALAXY) reflectX(x < 0 ? 0 : rink.GALAXY);
      if (y < 0 || y > rink.GALAXY) reflectY(y < 0 ? 0 : rink.GALAXY);
    }
    if (x > rink.LEFT_POST && x < rink.RIGHT_POST) {
      const end = [x, y, dir] as const;
      if (y < rink.TOP_GOAL_LINE && lastY >= rink.TOP_GOAL_LINE) return { end, ticks, goal: Team.orion };
      if (y > rink.BOTTOM_GOAL_LINE && lastY <= rink.BOTTOM_GOAL_LINE) return { end, ticks, goal: Team.klingon };
    }
    if (x < rink.LEFT_BOARDS) reflectX(rink.LEFT_BOARDS);
    else if (x > rink.RIGHT_BOARDS) reflectX(rink.RIGHT_BOARDS);
    if (
      (y > rink.TOP_GOAL_BACK && y < rink.TOP_GOAL_LINE) ||
      (y > rink.BOTTOM_GOAL_LINE && y < rink.BOTTOM_GOAL_BACK)
    ) {
      if (x <= rink.RIGHT_POST && lastX >= rink.RIGHT_POST) reflectX(rink.RIGHT_POST);
      else if (lastX <= rink.LEFT_POST && x >= rink.LEFT_POST) reflectX(rink.LEFT_POST);
    }
    if (x > rink.LEFT_POST && x < rink.RIGHT_POST) {
      if (lastY <= rink.TOP_GOAL_BACK && y > rink.TOP_GOAL_BACK) reflectY(rink.TOP_GOAL_BACK);
      else if (y < rink.BOTTOM_GOAL_BACK && lastY >= rink.BOTTOM_GOAL_BACK) reflectY(rink.BOTTOM_GOAL_BACK);
    }
    wanted = Math.trunc(40 * (1 / (Math.fround((2 * call) / persec) / 3.5 + 1)));
  }
  return { end: [x, y, dir], ticks, goal: 0 };
}
