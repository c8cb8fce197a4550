// Everything that Puck says. The game's state depends on none of it.
import { type Sheet, type Tally, total } from '../../../engines/puck/box-score';
import { Cause, PERIODS, Refusal, Side, Switch, Team } from '../../../engines/puck/codes';
import type { Card, World } from '../../../engines/puck/records';
import { BOTTOM_GOAL_LINE, KLINGON_BLUE_LINE, ORION_BLUE_LINE, TOP_GOAL_LINE } from '../../../engines/puck/rink';
import { counted } from '../../../hardware/rig/base/text';

export function teamName(team: Team): string {
  const name = Team[team][0].toUpperCase() + Team[team].slice(1);
  return team === Team.federation ? name : `${name}s`;
}

export function minutesAndSeconds(seconds: number): string {
  return [seconds / 60, seconds % 60].map((part) => String(Math.floor(part)).padStart(2, '0')).join(':');
}

export function scoreLine(klingons: number, orions: number): string {
  return `Klingons ${klingons}, Orions ${orions}`;
}

export function verdict(klingons: number, orions: number): string {
  return klingons === orions ? 'A tie' : `${teamName(klingons > orions ? Team.klingon : Team.orion)} win`;
}

export function zoneName(y: number): string {
  if (y < TOP_GOAL_LINE) return 'down at the Klingon end';
  if (y > BOTTOM_GOAL_LINE) return 'down at the Orion end';
  if (y < KLINGON_BLUE_LINE) return 'in the Klingon zone';
  return y > ORION_BLUE_LINE ? 'in the Orion zone' : 'on neutral ice';
}

export const RULES = 'This is hockey: Klingons shoot down, Orions up. Send Puck "help".';
export const HELP_HINT = 'For the rules, send "help" to Puck alone (slot g).';
export const NOT_UNDERSTOOD = 'I am only a puck. Try "help".';
export const FAREWELL = 'Hockey is over. The galaxy is as it was.';

export const CHEERS: readonly string[] = [
  'GOAL! Straight through the front door!',
  'GOAL! Light the lamp, and mind the blast!',
  'GOAL! Five planets stood there and watched it!',
  'GOAL! No sensor in the quadrant saw that coming!',
  'GOAL! Delivered, and no signature needed!',
  'GOAL! Somebody left the airlock open!',
  'GOAL! They will feel that one on the home world!',
  'GOAL! It had just enough warp left in it!',
  "GOAL! Put that in the captain's log!",
  'GOAL! The net is now a small supernova!',
  'GOAL! A fine day to be a puck, up to a point!',
];

export const CHATTER: readonly string[] = [
  '{who} has it {zone}.',
  '{who} looks up for a pass.',
  'The {team} are setting something up {zone}.',
  '{who} keeps it on a short beam.',
  'Patient stuff from {who}.',
  'The {team} have the run of the play.',
  '{who} is burning fuel {zone}.',
  'Somebody had better get a beam on {who}.',
  '{who} is towing it like a barge.',
  'A chance is building for the {team}.',
  '{who} weighs the angles {zone}.',
  'The crowd wants a shot from {who}.',
  'Tidy work by the {team} {zone}.',
  '{who} will not give it up.',
  'It is all {team} just now.',
  '{who} has room {zone}, and knows it.',
];

export const HAS_PUCK = '{who} has the puck.';

let aboutPossession: RegExp | undefined;

export function isAboutPossession(line: string): boolean {
  const formOf = (form: string): string => form.replaceAll('.', '\\.').replace(/\{\w+\}/g, '.+');
  aboutPossession ??= new RegExp(`(${[...CHATTER, HAS_PUCK].map(formOf).join('|')})$`);
  return aboutPossession.test(line);
}

export const BOUNCES: Readonly<Record<Side, string>> = {
  [Side.left]: 'Off the left side of the net!',
  [Side.right]: 'Off the right side of the net!',
  [Side.top]: 'Off the back of the Klingon net!',
  [Side.bottom]: 'Off the back of the Orion net!',
};

export const REFUSALS: Readonly<Record<Refusal, string>> = {
  [Refusal.team]: 'Only Klingons and Orions play hockey.',
  [Refusal.slot]: 'That slot is not open. Skaters have slots 0 to 11.',
  [Refusal.starbase]: 'Starbases are not allowed in this game.',
  [Refusal.refit]: 'A refit needs a sound, fuelled ship in home orbit, and gives no base.',
  [Refusal.already_out]: 'You are sitting out already.',
  [Refusal.post_taken]: 'Your team has a goalie.',
  [Refusal.too_far_up]: 'A goalie must start behind the blue line.',
  [Refusal.not_goalie]: 'You are not the goalie.',
  [Refusal.not_team_mate]: 'You can eject only a team-mate, as in "eject 4".',
  [Refusal.voted]: 'You cast that vote less than two minutes ago.',
};

export const FATES: Readonly<Record<Cause, string>> = {
  [Cause.none]: 'is gone',
  [Cause.quit]: 'self-destructs',
  [Cause.torpedo]: 'is torpedoed by',
  [Cause.phaser]: 'is phasered by',
  [Cause.planet]: 'is shot down by',
  [Cause.blast]: 'is caught in the blast of',
  [Cause.plasma]: 'is vaporised by',
};

export function help({ followsManual, switches }: World): string[] {
  const heading = switches & Switch.SOCCER_SHOOT ? 'straight away from you' : 'the way you face';
  const goalies = switches & Switch.HAVE_GOALIE ? ', GOALIE, UNGOALIE' : '';
  return [
    'Put me in the other goal. Klingons defend the top, Orions the bottom.',
    'The goal lines run from Sco to Lyr and from Spi to Cas.',
    'Tractor me to carry me. When you are nearest and my shields are up,',
    `pressor me to shoot: I fly ${heading}.`,
    'To block, put a beam on me. It stops me if slow, deflects me if fast.',
    'If you die, you come back to one side of where you fell.',
    `Send me: help, ${followsManual ? 'stat' : 'pstats'}, score, version, sitout${goalies}.`,
    `Votes: newgame${switches & Switch.ALLOW_EJECT ? ', eject SLOT' : ''}.`,
  ];
}

export function version({ followsManual }: World): string {
  return `This is keyreel's Puck, playing as version ${followsManual ? '2.01Bpl0' : '2.6Bpl2'}.`;
}

export function statLine(who: string, { goals, assists, seconds }: Card): string {
  return `${who}: ${counted(goals, 'goal')}, ${counted(assists, 'assist')}, ${counted(Math.floor(seconds / 60), 'minute')}`;
}

const LABEL_COLUMNS = 19;
const COUNT_COLUMNS = 4;
const HEADINGS: Readonly<Record<keyof Tally, string>> = { goals: 'Goals', assists: 'Assists', shots: 'Shots on goal' };

/** A table that fits a message line. `skaters` labels the slots to list. */
export function boxScoreLines(sheet: Sheet, skaters: readonly (readonly [slot: number, label: string])[]): string[] {
  const kinds = Object.keys(HEADINGS) as (keyof Tally)[];
  const row = (label: string, cells: (kind: keyof Tally) => readonly (string | number)[]): string =>
    label.padEnd(LABEL_COLUMNS) +
    kinds
      .flatMap(cells)
      .map((cell) => String(cell).padStart(COUNT_COLUMNS))
      .join('');
  const line = (label: string, tally: Tally): string => row(label, (kind) => [...tally[kind], total(tally[kind])]);
  return [
    row('Box score', (kind) => [HEADINGS[kind].padStart((PERIODS + 1) * COUNT_COLUMNS)]),
    row('Period', () => [1, 2, 3, 'all']),
    line('Klingons', sheet.klingons),
    line('Orions', sheet.orions),
    ...skaters.map(([slot, label]) => line(label, sheet.skaters[slot])),
  ];
}
