// What Puck makes of a message.
import { Mail, NOBODY, SLOTS, Switch } from './codes';
import type { World } from './records';

export interface Request {
  readonly request: Mail;
  readonly target: number;
}

export function mentionsHelp(text: string): boolean {
  return /help/i.test(text);
}

function requestIn(text: string, { switches, followsManual }: World): Mail {
  // Quirk: these two must be in capitals, and may stand anywhere.
  if (switches & Switch.HAVE_GOALIE && text.includes('GOALIE')) {
    return text.includes('UNGOALIE') ? Mail.ungoalie : Mail.goalie;
  }
  const start = text.trimStart().toLowerCase();
  if (start.startsWith(followsManual ? 'stat' : 'pstats')) return Mail.stat;
  if (start.startsWith('eject') && switches & Switch.ALLOW_EJECT) return Mail.eject;
  const word = (['help', 'version', 'score', 'sitout', 'newgame'] as const).find((known) => start.startsWith(known));
  if (word) return Mail[word];
  return followsManual && mentionsHelp(text) ? Mail.help : Mail.other;
}

/** A slot is named by its digit or letter, with or without its team's letter in front. */
export function readLetter(text: string, world: World): Request {
  const request = requestIn(text, world);
  const named = request === Mail.eject && /^\s*eject\s+[ko]?([0-9a-v])\s*$/i.exec(text);
  return { request, target: named ? Number.parseInt(named[1], SLOTS) : NOBODY };
}
