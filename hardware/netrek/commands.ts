// The commands that a Netrek player can send, as the words after `send` in a reel.
import { lookUp, quote, unknownName } from '../rig/base/input-error';
import type { Command } from '../rig/contract/machine';
import { parseInteger, switchOption } from '../rig/contract/options';
import { LONGEST_LINE } from './messages';
import { LONGEST_NAME, SLOT_COUNT, TEAMS } from './slots';

/** In the order of their numbers in the protocol. */
export const CLASSES = ['sc', 'dd', 'ca', 'bb', 'as', 'sb', 'ga'] as const;
const CLASS_NAMES: readonly string[] = ['scout', 'destroyer', 'cruiser', 'battleship', 'assault', 'starbase', 'galaxy'];

interface Parameter {
  readonly name: string;
  /** What stands for it if it is left out. */
  readonly fallback?: string;
  /** Whether it takes all the words that remain. */
  readonly isText?: boolean;
  parse(word: string): string | number;
}

function whole(name: string, min: number, max: number): Parameter {
  return { name, parse: (word) => parseInteger(word, min, max) };
}

/** A number, or the letter that Netrek shows for a slot from 10 up. */
function parseSlot(word: string): number {
  if (/^[a-v]$/i.test(word)) return Number.parseInt(word, SLOT_COUNT);
  if (/^\d+$/.test(word) && Number(word) < SLOT_COUNT) return Number(word);
  throw new SyntaxError(`expected a slot from 0 to ${SLOT_COUNT - 1}, found ${quote(word)}`);
}

function parseClass(word: string): string {
  const name = word.toLowerCase();
  const found = CLASSES.find((known, id) => [known, CLASS_NAMES[id], String(id)].includes(name));
  if (!found) throw unknownName('class', word, CLASSES);
  return found;
}

function parseTeam(word: string): string {
  const name = word.toLowerCase().replace(/s$/, '');
  if (!Object.hasOwn(TEAMS, name)) throw unknownName('team', word, Object.keys(TEAMS));
  return name;
}

function limited(what: string, longest: number): (text: string) => string {
  return (text) => {
    const { length } = [...text];
    if (length > 0 && length <= longest) return text;
    throw new SyntaxError(`a ${what} has from 1 to ${longest} characters, and this has ${length}`);
  };
}

const SLOT: Parameter = { name: 'SLOT', parse: parseSlot };
const DIRECTION: Parameter = whole('DIRECTION', 0, 255);
const CLASS: Parameter = { name: 'CLASS', fallback: 'ca', parse: parseClass };
const TEXT: Parameter = { name: '"TEXT"', isText: true, parse: limited('message', LONGEST_LINE) };
const SWITCH: Parameter = {
  name: 'on|off',
  fallback: 'on',
  parse: (word) => Number(parseSwitch(word)),
};

function parseSwitch(word: string): boolean {
  return (switchOption('').parse as (text: string) => boolean)(word);
}

const COMMANDS: Readonly<Record<string, readonly Parameter[]>> = {
  join: [
    { name: 'TEAM', parse: parseTeam },
    { name: '"NAME"', fallback: 'guest', parse: limited('name', LONGEST_NAME) },
    CLASS,
  ],
  leave: [],
  enter: [CLASS],
  refit: [CLASS],
  quit: [],
  speed: [whole('WARP', -128, 255)],
  course: [DIRECTION],
  shields: [SWITCH],
  repair: [SWITCH],
  cloak: [SWITCH],
  orbit: [SWITCH],
  tractor: [SLOT],
  pressor: [SLOT],
  beamoff: [],
  lockship: [SLOT],
  lockplanet: [whole('PLANET', 0, 39)],
  torp: [DIRECTION],
  plasma: [DIRECTION],
  phaser: [DIRECTION],
  det: [],
  detown: [whole('TUBE', 0, 7)],
  say: [TEXT],
  team: [TEXT],
  all: [TEXT],
  tell: [SLOT, TEXT],
  robot: [],
  shutdown: [],
};

/** Every argument comes out filled in and in one form: switches as 1 or 0, teams and classes by their short names. */
export function parseCommand([slot, name, ...words]: readonly string[]): Command {
  if (name === undefined) throw new SyntaxError('expected send SLOT COMMAND [ARGUMENT...]');
  const sender = parseSlot(slot);
  const parameters = lookUp('command', name, COMMANDS);
  const command = name.toLowerCase();
  const misuse = (): SyntaxError => {
    const usage = parameters.map((each) => (each.fallback ? `[${each.name}]` : each.name));
    return new SyntaxError(['expected send SLOT', command, ...usage].join(' '));
  };
  if (words.length > parameters.length && !parameters.at(-1)?.isText) throw misuse();
  const args = parameters.map(({ fallback, isText, parse }, at) => {
    const word = isText && at < words.length ? words.slice(at).join(' ') : (words[at] ?? fallback);
    if (word === undefined) throw misuse();
    return parse(word);
  });
  return { kind: 'send', slot: sender, command, args };
}
