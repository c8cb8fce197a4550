// The server's 32 player slots: who sits in each. What they fly is the game's business.

export const SLOT_COUNT = 32;
export const LONGEST_NAME = 15;

/** Each team's mask, as the protocol has it. Robots of no team have 0. */
export const TEAMS = { federation: 1, romulan: 2, klingon: 4, orion: 8 } as const;
export type TeamName = keyof typeof TEAMS;

const TEAM_TAGS: Readonly<Record<number, string>> = { 0: 'IND', 1: 'FED', 2: 'ROM', 4: 'KLI', 8: 'ORI' };

export function teamTag(team: number): string {
  return TEAM_TAGS[team];
}

/** `K0`, `Ob`, `Ig`: the team's letter and the slot as one character. */
export function callSign(team: number, slot: number): string {
  return teamTag(team)[0] + slot.toString(SLOT_COUNT);
}

/** Players' words go to other people's screens, so they lose anything that is not visible text. */
export function printable(text: string): string {
  return text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, '?');
}

export interface Occupant {
  readonly name: string;
  readonly team: number;
}

export class Slots {
  readonly state = {
    occupants: new Array<Occupant | null>(SLOT_COUNT).fill(null),
    /** How often each slot has been taken, which tells its occupant from an earlier one of the same name. */
    admissions: new Array<number>(SLOT_COUNT).fill(0),
  };

  occupant(slot: number): Occupant | null {
    return this.state.occupants[slot];
  }

  seat(slot: number, team: number, name: string): void {
    this.state.occupants[slot] = Object.freeze({ name: printable(name), team });
    this.state.admissions[slot]++;
  }

  free(slot: number): void {
    this.state.occupants[slot] = null;
  }

  callSign(slot: number): string {
    return callSign(this.occupant(slot)?.team ?? 0, slot);
  }
}
