import { parseJson, validated } from '../../../engines/json-lines';
import { PERIOD_SECONDS, SKATER_SLOTS, Switch } from '../../../engines/puck/codes';
import type { Rules } from '../../../engines/puck/match';
import {
  CADENCES,
  LARGEST_SEED,
  parseSceneFile,
  type Scene,
  type SwitchName,
  sceneSchema,
} from '../../../engines/puck/scene';
import { inFile } from '../../../hardware/rig/base/input-error';
import type { Json } from '../../../hardware/rig/base/json';
import { decodeText } from '../../../hardware/rig/base/text';
import {
  choiceOption,
  type Earlier,
  integerOption,
  type Option,
  type OptionContext,
  switchOption,
  textOption,
  type Values,
} from '../../../hardware/rig/contract/options';

const PRESETS: Readonly<Record<string, readonly SwitchName[]>> = {
  good: ['WALL_BOUNCE', 'GOAL_CLEAR', 'NEWGAME_RESET', 'ALLOW_EJECT', 'ANNOUNCER'],
  inhl: ['NEWGAME_RESET', 'SHORT_GAME'],
};
const MOST_GAMES = 1_000_000;

const isSceneFile = (text: string): boolean => !/^[{[]/.test(text);

function readScene(text: string, context: OptionContext): Scene {
  if (!isSceneFile(text)) return validated(sceneSchema(), parseJson(text.replace(/[“”]/g, '"')));
  const { bytes, path } = context.read(text);
  return inFile(path, () => parseSceneFile(decodeText(bytes)));
}

/** What a reel's pin is a digest of, so the form is frozen. */
function pinnedScene({ ships, hockey, seed, inputs }: Scene): Json {
  return [
    ships.map((ship) => {
      const { slot, team, x, y, dir, speed, fuel = null, shield = null, damage = 0, etemp = 0, wtemp = 0 } = ship;
      return [slot, team, ship.class, x, y, dir, speed, fuel, shield, damage, etemp, wtemp, Boolean(ship.plasma)];
    }),
    hockey && [hockey.persec ?? null, hockey.options?.toSorted() ?? null, hockey.clock, hockey.period, hockey.puck],
    seed ?? null,
    inputs.map(({ tick, slot, order, argument }) => [tick, slot, order ?? null, argument]),
  ];
}

const sceneOf = (earlier: Earlier): Scene | undefined => earlier.scene as Scene | undefined;

/** One of the original's compile-time switches. Unless it is set, the scene decides, and failing that the preset. */
function switchOf(name: SwitchName, help: string): Option<boolean> {
  const derive = (earlier: Earlier): string =>
    (sceneOf(earlier)?.hockey?.options ?? PRESETS[earlier.preset as string]).includes(name) ? 'on' : 'off';
  return { ...switchOption(help, PRESETS.good.includes(name)), derive };
}

const SWITCHES = {
  'soccer-shoot': switchOf('SOCCER_SHOOT', 'a shot leaves straight away from the shooter, not along its heading'),
  'have-goalie': switchOf('HAVE_GOALIE', 'a skater may ask Puck to be the GOALIE'),
  'wall-bounce': switchOf('WALL_BOUNCE', 'the boards stop skaters'),
  'goal-clear': switchOf('GOAL_CLEAR', 'the goals stop skaters'),
  'newgame-reset': switchOf('NEWGAME_RESET', "a NEWGAME vote zeroes everyone's statistics"),
  'no-brutality': switchOf('NO_BRUTALITY', 'peace comes at the moment of a goal'),
  'allow-eject': switchOf('ALLOW_EJECT', 'a team may vote to EJECT one of its own'),
  'short-game': switchOf('SHORT_GAME', 'the clock runs during faceoffs too'),
  announcer: switchOf('ANNOUNCER', 'each change of possession is announced'),
  offside: switchOf('OFFSIDE', 'the offside rule'),
};

const seed: Option<number> = {
  ...integerOption("the state of the server's random stream", 1, LARGEST_SEED, 1),
  derive: (earlier) => sceneOf(earlier)?.seed?.toString(),
};

const persec: Option<string> = {
  ...choiceOption('how often a second Puck looks at the game; 10 under rules 2005', CADENCES.map(String)),
  derive: (earlier) => sceneOf(earlier)?.hockey?.persec?.toString() ?? (earlier.rules === '2005' ? '10' : '2'),
};

const bots: Option<number> = {
  ...integerOption('how many skaters play by themselves', 0, SKATER_SLOTS, 0),
  recordedAs: '0',
};

export const OPTIONS = {
  rules: choiceOption('1993 follows the manual, and 2005 the oldest server that survives', ['1993', '2005']),
  scene: {
    ...textOption('ships, puck and clock to start from', 'a JSON object, or a file that holds one', readScene),
    namesFile: isSceneFile,
    pinned: pinnedScene,
  },
  seed,
  bots,
  balance: switchOption('bots change sides to keep the teams even', false),
  follow: integerOption('the slot that the screen follows and the keys drive', 0, SKATER_SLOTS - 1, 0),
  display: choiceOption('clear also shows whose puck it is and which way to shoot', ['classic', 'clear']),
  persec,
  preset: choiceOption('the defaults of the ten switches: for a good game, or for league play', ['good', 'inhl']),
  ...SWITCHES,
  starbases: switchOption('skaters may fly starbases', true),
  fixes: switchOption('nobody deflects their own shot, or comes back to life beyond the boards', false),
  games: integerOption('games until Puck shuts down, or 0 for no end', 0, MOST_GAMES, 0),
};

export type Settings = Values<typeof OPTIONS>;

export function rulesOf(settings: Settings): Rules {
  const end = PERIOD_SECONDS * Number(settings.persec);
  if ((settings.scene?.hockey?.clock ?? 0) > end) {
    throw new SyntaxError(`scene: hockey.clock counts calls, and a period has ${end} at persec ${settings.persec}`);
  }
  const on = (Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]).filter((name) => settings[name]);
  return {
    followsManual: settings.rules === '1993',
    persec: Number(settings.persec),
    switches: on.reduce((bits, name) => bits | Switch[name.toUpperCase().replace('-', '_') as SwitchName], 0),
    allowsStarbases: settings.starbases,
    hasFixes: settings.fixes,
    gameLimit: settings.games,
  };
}
