// What a Netrek server sends, in the plain forms that every client knows.
// Left out: short packets, UDP, pings, ship tables, player statistics and the waiting queue.
import { type Layout, pack, type ValuesOf } from './layout';

// biome-ignore format: a table, one packet a row
const LAYOUTS = {
  message: { type: 1, size: 84, fields: { group: [1, 'byte'], to: [2, 'byte'], from: [3, 'byte'], text: [4, 80] } },
  identity: { type: 2, size: 4, fields: { slot: [1, 'byte'], kind: [2, 'byte'], team: [3, 'byte'] } },
  kills: { type: 3, size: 8, fields: { slot: [1, 'byte'], kills: [4, 'long'] } },
  position: { type: 4, size: 12, fields: {
    slot: [1, 'byte'], dir: [2, 'byte'], speed: [3, 'byte'], x: [4, 'long'], y: [8, 'long'],
  } },
  torpedoStatus: { type: 5, size: 8, fields: { war: [1, 'byte'], status: [2, 'byte'], index: [4, 'short'] } },
  torpedoPosition: { type: 6, size: 12, fields: { dir: [1, 'byte'], index: [2, 'short'], x: [4, 'long'], y: [8, 'long'] } },
  phaser: { type: 7, size: 16, fields: {
    slot: [1, 'byte'], result: [2, 'byte'], dir: [3, 'byte'], x: [4, 'long'], y: [8, 'long'], target: [12, 'long'],
  } },
  plasmaStatus: { type: 8, size: 8, fields: { war: [1, 'byte'], status: [2, 'byte'], index: [4, 'short'] } },
  plasmaPosition: { type: 9, size: 12, fields: { index: [2, 'short'], x: [4, 'long'], y: [8, 'long'] } },
  warning: { type: 10, size: 84, fields: { text: [4, 80] } },
  greeting: { type: 11, size: 84, fields: { text: [4, 80] } },
  you: { type: 12, size: 32, fields: {
    slot: [1, 'byte'], hostile: [2, 'byte'], war: [3, 'byte'], beam: [5, 'byte'], flags: [8, 'long'],
    damage: [12, 'long'], shield: [16, 'long'], fuel: [20, 'long'], engineHeat: [24, 'short'], weaponHeat: [26, 'short'],
    cause: [28, 'short'], killer: [30, 'short'],
  } },
  totals: { type: 14, size: 28, fields: {
    bombed: [4, 'long'], planets: [8, 'long'], kills: [12, 'long'], losses: [16, 'long'], time: [20, 'long'],
    production: [24, 'long'],
  } },
  planetState: { type: 15, size: 12, fields: {
    index: [1, 'byte'], owner: [2, 'byte'], knownTo: [3, 'byte'], flags: [4, 'short'], armies: [8, 'long'],
  } },
  entryAnswer: { type: 16, size: 4, fields: { accepted: [1, 'byte'] } },
  loginAnswer: { type: 17, size: 104, fields: { accepted: [1, 'byte'] } },
  flags: { type: 18, size: 8, fields: { slot: [1, 'byte'], beam: [2, 'byte'], flags: [4, 'long'] } },
  openTeams: { type: 19, size: 4, fields: { teams: [1, 'byte'] } },
  status: { type: 20, size: 4, fields: { slot: [1, 'byte'], status: [2, 'byte'] } },
  turnedAway: { type: 21, size: 4, fields: { why: [1, 'byte'] } },
  hostility: { type: 22, size: 4, fields: { slot: [1, 'byte'], war: [2, 'byte'], hostile: [3, 'byte'] } },
  names: { type: 24, size: 52, fields: { slot: [1, 'byte'], name: [4, 16] } },
  planetPlace: { type: 26, size: 28, fields: { index: [1, 'byte'], x: [4, 'long'], y: [8, 'long'], name: [12, 16] } },
  udpAnswer: { type: 28, size: 8, fields: { answer: [1, 'byte'] } },
  feature: { type: 60, size: 88, fields: { side: [1, 'byte'], value: [4, 'long'], name: [8, 80] } },
} as const satisfies Record<string, Layout>;

type Layouts = typeof LAYOUTS;

export function encode<Name extends keyof Layouts>(name: Name, values: ValuesOf<Layouts[Name]>): string {
  return pack(LAYOUTS[name], values);
}
