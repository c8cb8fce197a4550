// A position to start from, in the set-up fields of the vectors, and a script of orders to go with it.

import {
  array,
  boolean,
  check,
  type GenericSchema,
  looseObject,
  nullable,
  optional,
  picklist,
  pipe,
  strictObject,
  string,
  transform,
  tuple,
  union,
  unknown,
} from 'valibot';
import { FormatError } from '../format-error';
import { parseJson, validated, wholeNumber } from '../json-lines';
import { lineAt } from '../lines';
import { Order, PERIOD_SECONDS, PERIODS, ShipClass, SKATER_SLOTS, SLOTS, Switch, Team, TICKS_A_SECOND } from './codes';
import { GALAXY } from './rink';

export const CADENCES: readonly number[] = [2, 5, 10];
export const LARGEST_SEED = 0xffffffff;
export const MOST_TICKS = 100_000_000;

export interface Placement {
  readonly slot: number;
  readonly team: Team;
  readonly class: ShipClass;
  readonly x: number;
  readonly y: number;
  readonly dir: number;
  readonly speed: number;
  readonly fuel?: number;
  readonly shield?: number;
  readonly damage?: number;
  readonly etemp?: number;
  readonly wtemp?: number;
  readonly plasma?: boolean | number;
}

export interface Hockey {
  readonly persec?: number;
  readonly options?: readonly SwitchName[];
  readonly clock: number;
  readonly period: number;
  /** Without a place for the puck, play opens with a faceoff. */
  readonly puck: readonly [number, number] | null;
}

export type SwitchName = keyof typeof Switch;

/** An order with its number, or else a message to Puck. */
export interface Cue {
  readonly tick: number;
  readonly slot: number;
  readonly order: Order;
  readonly argument: number | string;
}

export interface Scene {
  readonly ships: readonly Placement[];
  /** Without hockey there are no planets and no robots. */
  readonly hockey: Hockey | null;
  readonly seed?: number;
  readonly inputs: readonly Cue[];
}

export const EMPTY_RINK: Scene = { ships: [], hockey: { clock: 0, period: 1, puck: null }, inputs: [] };

/** The names of an enumeration's members. */
export function namesOf<E extends object>(codes: E): (keyof E & string)[] {
  return Object.keys(codes).filter((key) => Number.isNaN(Number(key))) as (keyof E & string)[];
}

export function switchesOf(names: readonly SwitchName[]): number {
  return names.reduce((bits, name) => bits | Switch[name], 0);
}

function oneOf<const T extends string | number>(choices: readonly T[]): GenericSchema<T> {
  return picklist(choices, `expected one of ${choices.join(', ')}`);
}

/** A member of an enumeration, by number or by name. */
function member(
  codes: Record<string | number, string | number>,
  names: readonly string[],
): GenericSchema<unknown, number> {
  const message = `expected one of ${names.map((name) => `${codes[name]} or "${name}"`).join(', ')}`;
  return pipe(
    union([string(), wholeNumber(0, SLOTS)], message),
    transform((given) => String(typeof given === 'string' ? given.toLowerCase() : codes[given])),
    check((name) => names.includes(name), message),
    transform((name) => codes[name] as number),
  );
}

const STRAY_FIELD = 'expected an object, with no field but those that the manual lists';
const MOST_OF_ANYTHING = 100_000;

export function coordinate(): GenericSchema<number> {
  return wholeNumber(0, GALAXY);
}

function cadence(): GenericSchema<number> {
  return oneOf(CADENCES);
}

function placementSchema(): GenericSchema<unknown, Placement> {
  const amount = optional(wholeNumber(0, MOST_OF_ANYTHING));
  return strictObject(
    {
      slot: wholeNumber(0, SKATER_SLOTS - 1),
      team: member(Team, ['klingon', 'orion']),
      class: optional(member(ShipClass, namesOf(ShipClass)), ShipClass.ca),
      x: coordinate(),
      y: coordinate(),
      dir: optional(wholeNumber(0, 255), 0),
      speed: optional(wholeNumber(0, 30), 0),
      ...{ fuel: amount, shield: amount, damage: amount, etemp: amount, wtemp: amount },
      plasma: optional(union([boolean(), wholeNumber(0, 1)], 'expected true or false')),
    },
    STRAY_FIELD,
  );
}

function hockeySchema(): GenericSchema<unknown, Hockey> {
  const switchName = pipe(
    string(),
    transform((name) => name.toUpperCase().replaceAll('-', '_')),
    oneOf(namesOf(Switch)) as GenericSchema<string, SwitchName>,
  );
  return strictObject(
    {
      persec: optional(cadence()),
      options: optional(array(switchName)),
      clock: optional(wholeNumber(0, PERIOD_SECONDS * TICKS_A_SECOND), 0),
      period: optional(wholeNumber(1, PERIODS), 1),
      puck: optional(nullable(tuple([coordinate(), coordinate()], 'expected [x, y]')), null),
    },
    STRAY_FIELD,
  );
}

function cueSchema(): GenericSchema<unknown, Cue> {
  const argument = union([wholeNumber(-MOST_OF_ANYTHING, MOST_OF_ANYTHING), string()], 'expected a number or a text');
  const bare: readonly string[] = ['beamoff', 'det', 'quit'];
  return pipe(
    tuple([
      wholeNumber(1, MOST_TICKS),
      wholeNumber(0, SLOTS - 1),
      oneOf([...namesOf(Order), 'say']),
      optional(argument),
    ]),
    check(
      ([, , command, given]) => bare.includes(command) || typeof given === (command === 'say' ? 'string' : 'number'),
      'expected a text after "say", and a number after any other command that takes one',
    ),
    transform(([tick, slot, command, argument = 0]) => ({
      tick,
      slot,
      order: Order[command as keyof typeof Order],
      argument: bare.includes(command) ? 0 : argument,
    })),
  );
}

/** A field of the set-up that is misspelt or misplaced. To pass over it would be to play some other scene. */
function strayFieldOf(fields: object): string | undefined {
  const isSetUp = /^(ships?|hockey|seed|inputs?|persec|options?|clock|period|puck)$/i;
  return Object.keys(fields).find((name) => isSetUp.test(name) && !/^(ships|hockey|seed|inputs)$/.test(name));
}

/** Other fields are let through, so that a whole vector will do for a scene. */
export function sceneSchema(): GenericSchema<unknown, Scene> {
  const areApart = (ships: Placement[]): boolean => new Set(ships.map(({ slot }) => slot)).size === ships.length;
  const fields = looseObject(
    {
      ships: optional(pipe(array(placementSchema()), check(areApart, 'two ships have the same slot')), []),
      hockey: optional(nullable(hockeySchema()), {}),
      seed: optional(wholeNumber(1, LARGEST_SEED)),
      inputs: optional(
        pipe(
          array(cueSchema()),
          transform((cues) => cues.toSorted((a, b) => a.tick - b.tick)),
        ),
        [],
      ),
    },
    'expected a JSON object',
  );
  const misplaced = ({ input }: { input: object }): string =>
    `${strayFieldOf(input)}: the fields here are ships, seed, inputs and hockey, which holds puck, options and the clock`;
  return pipe(
    unknown(),
    check((given) => !Array.isArray(given), 'expected a JSON object, and not a list'),
    fields,
    check((scene) => strayFieldOf(scene) === undefined, misplaced),
  );
}

/** One JSON object, which may have a title above it. */
export function parseSceneFile(text: string): Scene {
  const start = /^[^\S\r\n]*[{[]/m.exec(text);
  if (!start) throw new FormatError('there is no scene here; expected a JSON object', 1);
  const json = parseJson(text.replaceAll('\x1a', ''), start.index + start[0].length - 1);
  try {
    return validated(sceneSchema(), json);
  } catch (error) {
    throw error instanceof SyntaxError ? new FormatError(error.message, lineAt(text, start.index)) : error;
  }
}
