// A match's state in its canonical form. The GAME digest is taken over this, so names and order here are frozen.
// The fields are listed anew, and not borrowed from the kernel's records, so that those are free to move.
import { Team } from './codes';
import type { MatchView } from './match';
import { picked } from './records';

// biome-ignore format: related fields share a line
const GAME = [
  'games', 'period', 'clock', 'faceoff', 'shotClock', 'shooter', 'lastX', 'lastY', 'chatOdds', 'offsideTeam',
] as const;
const SQUAD = ['goals', 'holder', 'previousHolder', 'goalie', 'goaliesKind'] as const;
// biome-ignore format: related fields share a line
const SHIP = [
  'slot', 'status', 'team', 'kind', 'flags', 'hostile',
  'x', 'y', 'dir', 'speed', 'wantDir', 'wantSpeed', 'subDir', 'subSpeed',
  'fuel', 'shield', 'damage', 'subShield', 'subDamage', 'engineHeat', 'weaponHeat', 'engineRest', 'weaponRest',
  'timer', 'quitTimer', 'refitTimer', 'cloakPhase', 'age', 'lastShotAge', 'beamTarget', 'lockTarget', 'planet',
  'hasPlasma', 'phaserBusy', 'phaserResult', 'phaserDir', 'phaserTarget', 'kills', 'cause', 'killer',
  // The stats that Puck edits, and enough of the others to tell whose they are.
  'beamStrength', 'beamReach', 'engineCooling', 'repairRate', 'maxDamage', 'maxFuel',
] as const;
const CARD = ['markX', 'markY', 'wasAlive', 'sittingOut', 'goals', 'assists', 'seconds', 'wantsNewGame'] as const;
const PROJECTILE = ['status', 'x', 'y', 'dir', 'speed', 'fuse', 'power', 'team', 'hostile', 'detonator'] as const;

type Plain = number | null | readonly Plain[] | { readonly [name: string]: Plain | undefined };

export function describeMatch(match: MatchView): { readonly [name: string]: Plain } {
  const { world } = match;
  const hockey = (): Plain => ({
    ...picked(world, GAME),
    klingons: picked(match.klingons, SQUAD),
    orions: picked(match.orions, SQUAD),
    letters: match.letters().map(({ sender, request, target }) => [sender, request, target]),
    ballots: match.ballots().map(({ voter, target, tick }) => [voter, target, tick]),
  });
  return {
    tick: world.tick,
    random: world.random >>> 0,
    hockey: world.isHockey ? hockey() : null,
    ships: match.shipsInUse().map((ship) => {
      const card = ship.team === Team.independent ? undefined : picked(match.cards[ship.slot], CARD);
      return Object.assign(picked(ship, SHIP), { card });
    }),
    projectiles: match.projectilesInUse().map((index) => ({ index, ...picked(match.projectiles[index], PROJECTILE) })),
    owners: match.planets.slice(0, world.planets).map(({ owner }) => owner),
  };
}
