// What the game says of a check, of a game for two, and as a hint.
import type { Judgement } from '../../engines/gfpoken/check';
import type { PlayerView } from '../../engines/gfpoken/game';
import type { NetworkGame } from '../../engines/gfpoken/network/network-game';
import { fitOf } from '../../engines/gfpoken/rewind';
import { portToTry } from '../../engines/gfpoken/solver';
import { counted } from '../../hardware/rig/base/text';

const MOST_PORTS_SHOWN = 12;

export function verdictText({ verdict, witness = [] }: Judgement): string {
  if (verdict === 'identical') return 'You win! Your grid is the hidden one.';
  if (verdict === 'equivalent') return 'You win! The grids differ, but the check cannot tell them apart.';
  if (verdict === 'undecided') return 'Undecided: the search reached its bound with no proof either way.';
  if (witness.length === 1) return `You lose. A ball at port ${witness[0]} tells the grids apart.`;
  const more = witness.length - MOST_PORTS_SHOWN;
  const ports = witness.slice(0, MOST_PORTS_SHOWN).join(' ');
  return more > 0
    ? `You lose. Told apart by ports ${ports} +${more}.`
    : `You lose. Ports ${ports} tell the grids apart.`;
}

export function matchText({ state: { phase, turns, type }, quietMinutes }: NetworkGame): string {
  if (phase === 'idle' || phase === 'closing') return 'Not connected';
  if (quietMinutes > 0) return `No word for ${counted(quietMinutes, 'minute')}; Q leaves`;
  if (phase === 'calling') return 'Waiting for the other player';
  if (phase === 'size') return 'The server is choosing a board';
  if (phase !== 'playing') return 'Setting up the game';
  const turn = { fresh: 'Your turn', tested: 'Your turn: E ends it', waiting: "The other player's turn" }[turns.us];
  return `${turn} (${type})`;
}

function fitText(view: PlayerView): string {
  if (view.shots.length === 0) return 'No ball yet.';
  const found = fitOf(view);
  if (found.fit === 'no') return `Your grid does not fit a ball at port ${view.shots[found.shot].port}.`;
  if (found.fit === 'out-of-step') return 'Your grid does not fit: a piece is out of step.';
  return found.fit === 'yes' ? 'Your grid fits every ball so far.' : 'Your grid is too tangled to judge.';
}

export function hintText(view: PlayerView): string {
  const port = portToTry(view.puzzle, view.shots);
  return `${fitText(view)} ${port === undefined ? 'No port seems to tell more.' : `Try port ${port}.`}`;
}
