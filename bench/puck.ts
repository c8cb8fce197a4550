import { type MatchCase, parseMatchCases, playCase } from '../engines/puck/cases';
import { Order, PUCK, ShipClass, SKATER_SLOTS, TICKS_A_SECOND } from '../engines/puck/codes';
import { CENTRE, GALAXY, LEFT_BOARDS, RIGHT_BOARDS } from '../engines/puck/rink';
import { type Cue, EMPTY_RINK } from '../engines/puck/scene';
import { columnsOf, DIRECTIONS, flyColumns, flyShots, parseShots, type Shot } from '../engines/puck/shots';
import { seededPick } from '../engines/random';
import { decodeText } from '../hardware/rig/base/text';
import { NO_FILES } from '../hardware/rig/contract/host';
import { parseReel } from '../hardware/rig/reel/parse';
import { usualTeam } from '../roms/puck/controls/local-player';
import { puck } from '../roms/puck/rom';
import { flyPlainly } from './baselines/puck';
import { prepareReplay } from './replay';
import { fold, type Workload } from './workload';

const SHOTS = 2048;
const MATCH_TICKS = 12000;

function builtInShots(): Shot[] {
  const pick = seededPick(1);
  return Array.from({ length: SHOTS }, () => ({
    x: LEFT_BOARDS + pick(RIGHT_BOARDS - LEFT_BOARDS),
    y: pick(GALAXY),
    dir: pick(DIRECTIONS),
  }));
}

const puckDecay: Workload = {
  name: 'puck-decay',
  summary: 'free shots, each flown to rest or into a goal',
  unit: 'ticks/s',
  input: 'shots as JSON lines',
  prepare: (input) => {
    const shots = input ? parseShots(decodeText(input)) : builtInShots();
    const starts = columnsOf(shots);
    const pass = (): number => {
      let sum = 0;
      flyColumns(starts, TICKS_A_SECOND, ({ x, y, dir, ticks, goal }, count) => {
        for (let at = 0; at < count; at++)
          sum = fold(fold(fold(fold(fold(sum, x[at]), y[at]), dir[at]), ticks[at]), goal[at]);
      });
      return sum;
    };
    const baseline = (): number =>
      shots.reduce((sum, shot) => {
        const { end, ticks, goal } = flyPlainly(shot, TICKS_A_SECOND);
        return [...end, ticks, goal].reduce(fold, sum);
      }, 0);
    const units = flyShots(shots, TICKS_A_SECOND).reduce((sum, { ticks }) => sum + ticks, 0);
    return { units, pass, baseline, realTime: TICKS_A_SECOND };
  },
};

/** Twelve cruisers that chase, beam and fire at random, about as busily as people do. */
function builtInMatch(): MatchCase {
  const pick = seededPick(1);
  const ships = Array.from({ length: SKATER_SLOTS }, (_, slot) => {
    return {
      slot,
      team: usualTeam(slot),
      class: ShipClass.ca,
      x: 40000 + pick(20000),
      y: 40000 + pick(20000),
      dir: 0,
      speed: 0,
    };
  });
  const inputs = Array.from({ length: MATCH_TICKS }, (_, at): Cue => {
    const orders: readonly (readonly [Order, number])[] = [
      [Order.lockship, PUCK],
      [Order.speed, 2 + pick(6)],
      [Order.tractor, PUCK],
      [Order.pressor, PUCK],
      [Order.beamoff, 0],
      [Order.enter, ShipClass.ca],
      [Order.torp, pick(DIRECTIONS)],
      [Order.phaser, pick(DIRECTIONS)],
    ];
    const [order, argument] = orders[pick(orders.length)];
    return { tick: at + 1, slot: pick(SKATER_SLOTS), order, argument };
  });
  const hockey = { clock: 0, period: 1, puck: [CENTRE, CENTRE], options: ['WALL_BOUNCE', 'GOAL_CLEAR'] } as const;
  return {
    fields: {},
    scene: { ...EMPTY_RINK, ships, hockey, inputs },
    ticks: MATCH_TICKS,
    watch: [],
    width: 0,
    every: 1,
  };
}

const puckMatch: Workload = {
  name: 'puck-match',
  summary: 'twelve skaters and the referee, with no screen',
  unit: 'ticks/s',
  input: 'match cases as JSON lines',
  prepare: (input) => {
    const cases = input ? parseMatchCases(decodeText(input)) : [builtInMatch()];
    const pass = (): number =>
      cases.reduce((sum, item) => fold(sum, playCase(item, (match) => match.drain()).world.random), 0);
    return { units: cases.reduce((sum, { ticks }) => sum + ticks, 0), pass, realTime: TICKS_A_SECOND };
  },
};

const puckReplay: Workload = {
  name: 'puck-replay',
  summary: 'a period of hockey through the rig, with six bots thinking and Puck talking',
  unit: 'ticks/s',
  prepare: () => {
    const reel = parseReel('rom puck\nset bots 6\nwait 20min', 'puck-replay', [puck]);
    return prepareReplay(reel, NO_FILES);
  },
};

export const PUCK_WORKLOADS: readonly Workload[] = [puckDecay, puckMatch, puckReplay];
