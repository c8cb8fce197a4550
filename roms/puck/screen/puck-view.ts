import { FIRST_PLASMA, PhaserResult } from '../../../engines/puck/codes';
import type { MatchView } from '../../../engines/puck/match';
import type { Ship } from '../../../engines/puck/records';
import type { Message } from '../../../hardware/netrek/messages';
import type { Netrek } from '../../../hardware/netrek/netrek';
import type { Announcer } from '../commentary/announcer';
import type { LocalPlayer } from '../controls/local-player';

/** The part of the program that the screen and the server read. They change none of it. */
export interface PuckView {
  readonly match: MatchView;
  readonly machine: Netrek;
  readonly announcer: Announcer;
  readonly localPlayer: LocalPlayer;
  readonly state: { readonly inbox: readonly Message[] };
}

export interface PhaserReport {
  readonly slot: number;
  readonly result: PhaserResult;
  readonly dir: number;
  /** The ship struck, or the owner of the plasma struck, or -1; and where that ship or plasma is. */
  readonly target: number;
  readonly x: number;
  readonly y: number;
}

export function phaserReport({ match }: PuckView, ship: Ship): PhaserReport {
  const { slot, phaserResult: result, phaserDir: dir, phaserTarget: target } = ship;
  const struck = result === PhaserResult.plasma ? match.projectiles[FIRST_PLASMA + target] : match.ships[target];
  return { slot, result, dir, target, x: struck?.x ?? 0, y: struck?.y ?? 0 };
}
