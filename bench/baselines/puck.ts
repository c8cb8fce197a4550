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

const acrossX = (dir: number): number => (256 - dir) & 255;
const acrossY = (dir: number): number => (128 - dir) & 255;
const isBetweenPosts = (x: number): boolean => x > rink.LEFT_POST && x < rink.RIGHT_POST;

function isLevelWithGoal(y: number): boolean {
  return (y > rink.TOP_GOAL_BACK && y < rink.TOP_GOAL_LINE) || (y > rink.BOTTOM_GOAL_LINE && y < rink.BOTTOM_GOAL_BACK);
}

function scorer(y: number, lastY: number): number {
  if (y < rink.TOP_GOAL_LINE && lastY >= rink.TOP_GOAL_LINE) return Team.orion;
  return y > rink.BOTTOM_GOAL_LINE && lastY <= rink.BOTTOM_GOAL_LINE ? Team.klingon : 0;
}

function postStruck(x: number, lastX: number): number {
  if (x <= rink.RIGHT_POST && lastX >= rink.RIGHT_POST) return rink.RIGHT_POST;
  return lastX <= rink.LEFT_POST && x >= rink.LEFT_POST ? rink.LEFT_POST : 0;
}

function backStruck(y: number, lastY: number): number {
  if (lastY <= rink.TOP_GOAL_BACK && y > rink.TOP_GOAL_BACK) return rink.TOP_GOAL_BACK;
  return y < rink.BOTTOM_GOAL_BACK && lastY >= rink.BOTTOM_GOAL_BACK ? rink.BOTTOM_GOAL_BACK : 0;
}

export function flyPlainly(shot: Shot, persec: number): Outcome {
  units ??= { x: unitTable(Math.sin, 0), y: unitTable(Math.cos, 128) };
  let { x, y, dir } = shot;
  let ticks = 0;
  for (let call = 1, wanted = 40; wanted > 0; call++) {
    const lastX = x;
    const lastY = y;
    let speed = wanted;
    wanted = Math.min(wanted, 32);
    for (const end = ticks + 10 / persec; ticks < end; ticks++) {
      if (speed !== wanted) speed = Math.min(speed + (wanted > speed ? 10 : -10), 30);
      x = (x + 20 * speed * units.x[dir]) | 0;
      y = (y + 20 * speed * units.y[dir]) | 0;
      if (x < 0 || x > rink.GALAXY) {
        x = x < 0 ? -x : 2 * rink.GALAXY - x;
        dir = acrossX(dir);
      }
      if (y < 0 || y > rink.GALAXY) {
        y = y < 0 ? -y : 2 * rink.GALAXY - y;
        dir = acrossY(dir);
      }
    }
    const goal = isBetweenPosts(x) ? scorer(y, lastY) : 0;
    if (goal) return { end: [x, y, dir], ticks, goal };
    if (x < rink.LEFT_BOARDS || x > rink.RIGHT_BOARDS) {
      x = 2 * (x < rink.LEFT_BOARDS ? rink.LEFT_BOARDS : rink.RIGHT_BOARDS) - x;
      dir = acrossX(dir);
    }
    const post = isLevelWithGoal(y) ? postStruck(x, lastX) : 0;
    if (post) {
      x = 2 * post - x;
      dir = acrossX(dir);
    }
    const back = isBetweenPosts(x) ? backStruck(y, lastY) : 0;
    if (back) {
      y = 2 * back - y;
      dir = acrossY(dir);
    }
    wanted = Math.trunc(40 * (1 / (Math.fround((2 * call) / persec) / 3.5 + 1)));
  }
  return { end: [x, y, dir], ticks, goal: 0 };
}
