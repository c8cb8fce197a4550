import type { SnipesEngine } from '../../engines/snipes/game';
import { Gauge, Kind } from '../../engines/snipes/terms';
import { digest } from '../../hardware/rig/base/digest';
import type { Json } from '../../hardware/rig/base/json';

/** In the order of `Life`. */
const LIVES = ['alive', 'exploding', 'gone'];

/** The canonical state, which docs/3-games/snipes.md sets out. Released reels depend on every field and on their order. */
export function describeGame(game: SnipesEngine): Record<string, Json> {
  return {
    outcome: game.outcome,
    time: game.read(Gauge.Frame),
    random: [game.read(Gauge.RandomA), game.read(Gauge.RandomB)],
    score: game.read(Gauge.Score),
    lives: game.read(Gauge.Lives),
    snipeKills: game.read(Gauge.SnipeKills),
    ghostKills: game.read(Gauge.GhostKills),
    freeSlots: game.read(Gauge.FreeSlots),
    player: {
      x: game.read(Gauge.X),
      y: game.read(Gauge.Y),
      life: LIVES[game.read(Gauge.Life)],
      moveTimer: game.read(Gauge.MoveTimer),
      fireTimer: game.read(Gauge.FireTimer),
      credit: game.read(Gauge.Credit),
    },
    hives: game.list(Kind.Hives),
    snipes: game.list(Kind.Snipes),
    ghosts: game.list(Kind.Ghosts),
    shots: game.list(Kind.Shots),
    explosions: game.list(Kind.Explosions),
    field: digest(game.field),
  };
}
