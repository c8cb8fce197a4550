// Bots count towards every majority and have no opinions, so they second whatever most of the people have voted for.
import type { MatchView } from '../../../engines/puck/match';
import type { Ship } from '../../../engines/puck/records';
import type { Command } from '../../../hardware/rig/contract/machine';

interface Motion {
  readonly text: string;
  readonly voters: readonly Ship[];
  hasVoted(voter: Ship): boolean;
}

function motionsIn(match: MatchView): Motion[] {
  const skaters = match.skaters();
  const ballots = match.ballots();
  const ejections = [...new Set(ballots.map(({ target }) => target))].map((target) => ({
    text: `eject ${target.toString(match.ships.length)}`,
    voters: skaters.filter(({ team }) => team === match.ships[target].team),
    hasVoted: ({ slot }: Ship) => ballots.some((ballot) => ballot.voter === slot && ballot.target === target),
  }));
  const hasVoted = ({ slot }: Ship): boolean => match.cards[slot].wantsNewGame !== 0;
  return [{ text: 'newgame', voters: skaters, hasVoted }, ...ejections];
}

/** One vote each time that Puck has read its mail, so that none is left over when the motion passes. */
export function nextBotVote(match: MatchView, isPerson: (slot: number) => boolean): Command | undefined {
  if (match.world.letters > 0) return undefined;
  for (const { text, voters, hasVoted } of motionsIn(match)) {
    const people = voters.filter(({ slot }) => isPerson(slot));
    const bot = voters.find((voter) => !isPerson(voter.slot) && !hasVoted(voter));
    const isCarried = 2 * people.filter(hasVoted).length > people.length;
    if (bot && isCarried) return { kind: 'send', slot: bot.slot, command: 'say', args: [text] };
  }
  return undefined;
}
