import { Happening } from '../../engines/snipes/terms';
import type { Report } from '../../hardware/rig/contract/rom';

export const EVENTS: Readonly<Record<string, string>> = {
  start: 'a game began on LEVEL',
  fire: 'the player fired a "bullet", or a snipe a "spear"',
  bounce: 'a bullet bounced off a wall',
  break: 'a bullet broke a wall',
  hatch: 'a hive made a snipe',
  ghost: 'a snipe became a ghost',
  kill: 'a "snipe", "ghost" or "hive" was destroyed',
  bite: 'a ghost bit the player',
  die: 'the player lost a life by a "hit" or a "crash"',
  respawn: 'the player came back to life',
  won: 'no hive, snipe or ghost is left',
  lost: 'no life is left, or the player gave up',
  pause: 'Ctrl-Z paused the game',
  resume: 'Enter took it up again',
  quit: 'the program ended',
};

const REPORTS: Readonly<Record<Happening, (report: Report) => void>> = {
  [Happening.BulletFired]: (report) => report('fire', 'bullet'),
  [Happening.SpearFired]: (report) => report('fire', 'spear'),
  [Happening.Bounced]: (report) => report('bounce'),
  [Happening.WallBroken]: (report) => report('break'),
  [Happening.Hatched]: (report) => report('hatch'),
  [Happening.GhostRaised]: (report) => report('ghost'),
  [Happening.SnipeKilled]: (report) => report('kill', 'snipe'),
  [Happening.GhostKilled]: (report) => report('kill', 'ghost'),
  [Happening.HiveKilled]: (report) => report('kill', 'hive'),
  [Happening.Bitten]: (report) => report('bite'),
  [Happening.PlayerShot]: (report) => report('die', 'hit'),
  [Happening.PlayerCrashed]: (report) => report('die', 'crash'),
  [Happening.Returned]: (report) => report('respawn'),
  [Happening.Won]: (report) => report('won'),
  [Happening.Lost]: (report) => report('lost'),
};

/** What happens twice in a frame is reported once. */
export function reportAll(happenings: number, report: Report): void {
  for (let left = happenings; left !== 0; left &= left - 1)
    REPORTS[(31 - Math.clz32(left & -left)) as Happening](report);
}
