// The first things that a client is told: that it has a place, or that there is none.
import { SKATER_SLOTS, Team, TICKS_A_SECOND } from '../../../engines/puck/codes';
import { encode } from '../../../hardware/netrek/protocol/server-packets';
import { RULES, teamName } from '../commentary/wording';
import type { PuckProgram } from '../game/program';

const NO_FREE_SLOT = 2;
const SERVERS_FEATURE = 'S';

function asGreeting(lines: readonly string[]): string {
  return lines.map((text) => encode('greeting', { text })).join('');
}

export function welcome({ machine }: PuckProgram, slot: number): string {
  const bot = machine.slots.occupant(slot);
  const lines = [
    'Netrek hockey, served by keyreel.',
    'Log in within three minutes. There are no accounts: any name and password do.',
    '',
    bot ? `You take the place of ${bot.name}, of the ${teamName(bot.team)}.` : 'Join the Klingons or the Orions.',
    RULES,
  ];
  return [
    asGreeting(lines),
    encode('feature', { side: SERVERS_FEATURE.charCodeAt(0), name: 'UPS', value: TICKS_A_SECOND }),
    // Clients divide by these to work out ratings.
    encode('totals', { bombed: 1, planets: 1, kills: 1, losses: 1, time: 1, production: 1 }),
  ].join('');
}

/** Only after the login, or a client paints its team window over the prompt for a name. */
export function openTeams(): string {
  return encode('openTeams', { teams: Team.klingon | Team.orion });
}

/** A client with no slot has no window for text yet, so `turnedAway` follows, for which it has its own message. */
export function gameIsFull(): string {
  const text = `The game is full: all ${SKATER_SLOTS} places are taken.`;
  return asGreeting([text]) + encode('warning', { text }) + encode('turnedAway', { why: NO_FREE_SLOT });
}
