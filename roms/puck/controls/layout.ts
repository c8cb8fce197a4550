// Where each pane is on the screen, and what part of the galaxy the two views show.
import { Status } from '../../../engines/puck/codes';
import type { Place } from '../../../engines/puck/geometry';
import type { MatchView } from '../../../engines/puck/match';
import type { Ship } from '../../../engines/puck/records';
import { CENTRE, GALAXY } from '../../../engines/puck/rink';
import type { Point } from '../../../hardware/netrek/console';
import type { Region } from '../../../hardware/rig/contract/picture';

export const TACTICAL: Region = { x: 0, y: 0, width: 500, height: 500 };
export const MESSAGES: Region = { x: 0, y: 502, width: 500, height: 198 };
export const SCOREBOARD: Region = { x: 502, y: 0, width: 398, height: 58 };
export const MAP: Region = { x: 502, y: 60, width: 398, height: 398 };
export const DASHBOARD: Region = { x: 502, y: 460, width: 398, height: 92 };
export const ROSTER: Region = { x: 502, y: 554, width: 398, height: 146 };

export const MESSAGE_LINES = 19;
/** As in Netrek, the tactical view is 40 units to the pixel. */
export const TACTICAL_SPAN = 20000;

/** A square view of the galaxy. */
export class Camera {
  constructor(
    private readonly centre: Place,
    private readonly span: number,
    /** In pixels. */
    readonly size: number,
  ) {}

  pixels(length: number): number {
    return Math.round((length * this.size) / this.span);
  }

  at({ x, y }: Place): [x: number, y: number] {
    return [this.pixels(x - this.centre.x + this.span / 2), this.pixels(y - this.centre.y + this.span / 2)];
  }

  /** Whether something of this radius in pixels shows at all. */
  sees(place: Place, radius: number): boolean {
    return this.at(place).every((pixel) => pixel >= -radius && pixel < this.size + radius);
  }

  placeAt(x: number, y: number): Place {
    const units = (pixel: number): number => Math.round((pixel * this.span) / this.size - this.span / 2);
    return { x: this.centre.x + units(x), y: this.centre.y + units(y) };
  }
}

export function mapCamera(size: number): Camera {
  return new Camera({ x: CENTRE, y: CENTRE }, GALAXY, size);
}

/** With no ship to follow it follows the puck, or waits at centre ice for the drop. */
export function tacticalCamera(match: MatchView, ship: Ship, size: number): Camera {
  if (ship.status >= Status.alive) return new Camera(ship, TACTICAL_SPAN, size);
  const isPuckInPlay = match.world.isHockey && match.world.faceoff === 0;
  return new Camera(isPuckInPlay ? match.puck : { x: CENTRE, y: CENTRE }, TACTICAL_SPAN, size);
}

/** The place in the galaxy that a pixel of the screen shows, if it is in one of the views. */
export function placeAt({ x, y }: Point, match: MatchView, ship: Ship): Place | undefined {
  const isIn = (pane: Region): boolean =>
    x >= pane.x && x < pane.x + pane.width && y >= pane.y && y < pane.y + pane.height;
  if (isIn(TACTICAL)) return tacticalCamera(match, ship, TACTICAL.width).placeAt(x - TACTICAL.x, y - TACTICAL.y);
  return isIn(MAP) ? mapCamera(MAP.width).placeAt(x - MAP.x, y - MAP.y) : undefined;
}
