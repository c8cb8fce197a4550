import { onTestFinished } from 'vitest';
import { actOut, Playback } from '../../hardware/rig/judge/playback';
import { hostOf, reelOf } from '../support/rig';

export const klingon = (slot, x, y, more) => ({ slot, team: 'klingon', x, y, ...more });
export const orion = (slot, x, y, more) => ({ slot, team: 'orion', x, y, ...more });

/** Skaters in the first slots, at rest in their own zones and far apart. `teams` is spelt as in `KKO`. */
export const lineUp = (teams) =>
  [...teams].map((letter, slot) =>
    letter === 'K' ? klingon(slot, 20000 + 5000 * slot, 20000) : orion(slot, 20000 + 5000 * slot, 80000),
  );

/**
 * A game in mid-play, with the puck at centre ice unless `puck` says otherwise; `puck: null` opens with a faceoff.
 * Fields that are not a scene's are options.
 */
export function rink({ ships = [], puck = [50000, 50000], clock, period, ...options } = {}) {
  const scene = JSON.stringify({ ships, hockey: { puck, clock, period } });
  const header = Object.entries({ scene, ...options }).map(([name, value]) => `set ${name} ${value}`);
  const { session } = new Playback(reelOf(['rom puck', ...header].join('\n')), hostOf());
  onTestFinished(() => session.dispose());
  const { match } = session.program;
  const game = {
    session,
    match,
    ships: match.ships,
    puck: match.puck,
    /** The events and messages of the latest `run`. */
    events: [],
    said: [],
    /** Plays reel statements, given as lines or with semicolons between. */
    run(statements) {
      game.events = [];
      game.said = [];
      const pass = (ticks) => {
        for (let tick = 0; tick < ticks; tick++) {
          session.step(1);
          game.said.push(...session.machine.messages.posted.map(({ text }) => text));
        }
      };
      for (const { statement } of reelOf(`rom puck\n${statements.replaceAll(';', '\n')}`).steps) {
        actOut(statement, session, pass);
      }
      return game;
    },
    /** Runs up to the end of the tick that reports an event. */
    until(name, most = 1000) {
      for (let tick = 0; tick < most; tick++) if (game.run('wait 1').named(name).length > 0) return game;
      throw new Error(`no ${name} within ${most} ticks`);
    },
    /** Sends a message to Puck, and waits until it has been read. */
    tell: (slot, text) => game.run(`send ${slot} say "${text}"; wait 2s`),
    named: (name) => game.events.filter((event) => event.split(' ')[0] === name),
    /** What Puck has said to one call sign, or to ALL, without the address. */
    to: (address) => game.said.filter((line) => line.startsWith(`Puck->${address} `)).map((line) => line.slice(10)),
    probe: (name) => session.probes()[name],
  };
  session.onEvent = (name, args) => game.events.push([name, ...args].join(' '));
  return game;
}

export const placeOf = ({ x, y }) => [x, y];

/** Klingon 0 has just scored, from straight in front of the Orions' goal. */
export function afterGoal({ ships = [], ...options } = {}) {
  const game = rink({ ships: [klingon(0, 50000, 79000, { dir: 128 }), ...ships], puck: [50000, 80000], ...options });
  return game.run('send 0 pressor 16').until('goal');
}
