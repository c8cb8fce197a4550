// Whose turn it is. A turn is any edits, exactly one test, any edits, and its end. The same rules judge both players.
import type { GameType } from './messages';

export type Side = 'us' | 'peer';
export type TurnAction = 'edit' | 'test' | 'end' | 'check';
/** How far each player is through a turn. */
export type Turns = Record<Side, 'fresh' | 'tested' | 'waiting'>;

export function firstTurns(type: GameType, isServer: boolean): Turns {
  if (type === 'individual') return { us: 'fresh', peer: 'fresh' };
  return isServer ? { us: 'fresh', peer: 'waiting' } : { us: 'waiting', peer: 'fresh' };
}

/** The rule that the action would break, if any. */
export function objection(turns: Turns, side: Side, action: TurnAction): string | undefined {
  if (turns[side] === 'waiting') return "it is the other player's turn";
  if (action === 'test' && turns[side] === 'tested') return 'a turn has only one ball';
  return action === 'end' && turns[side] === 'fresh' ? 'a turn must have one ball' : undefined;
}

export function endTurn(turns: Turns, type: GameType, side: Side): void {
  const other = side === 'us' ? 'peer' : 'us';
  turns[side] = 'waiting';
  if (turns[other] !== 'waiting') return;
  turns[other] = 'fresh';
  if (type === 'individual') turns[side] = 'fresh';
}
