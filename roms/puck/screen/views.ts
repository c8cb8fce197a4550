// The tactical view and the rink map. Both draw the same things, at different sizes and in more or less detail.

import {
  FIRST_PLASMA,
  Flag,
  Flight,
  PHASER_RANGE_A_POINT,
  PhaserResult,
  PUCK,
  ShipClass,
  Status,
  Team,
  WARP,
} from '../../../engines/puck/codes';
import { distance } from '../../../engines/puck/geometry';
import { PLANET_NAMES } from '../../../engines/puck/planet-names';
import type { Ship } from '../../../engines/puck/records';
import { CELL_HEIGHT, Colour, type Shape } from '../../../hardware/netrek/display-list';
import { type Camera, TACTICAL_SPAN } from '../controls/layout';
import { centred, colourOf, hull, label, rinkShapes } from './art';
import type { PuckView } from './puck-view';
import { phaserReport } from './puck-view';

/** Sizes in pixels. */
export interface Style {
  /** Of the rink's lines. At 0 the view is a sketch, and has no lettering. */
  readonly weight: number;
  readonly ship: number;
  readonly puck: number;
  readonly planet: number;
  /** Whether it shows shields, weapons and names. */
  readonly isClose: boolean;
}

export const TACTICAL_STYLE: Style = { weight: 4, ship: 12, puck: 6, planet: 15, isClose: true };
export const MAP_STYLE: Style = { weight: 2, ship: 6, puck: 3, planet: 2, isClose: false };
export const TACTICAL_SKETCH: Style = { weight: 0, ship: 4, puck: 1, planet: 0, isClose: true };
export const MAP_SKETCH: Style = { weight: 0, ship: 2, puck: 1, planet: 0, isClose: false };

/** The puck's tail is as long as its path in this many ticks. */
const TAIL_TICKS = 7;
const EXPLOSION_TICKS = 14;
const BLAST_RADIUS = 3000;
const SPECK_SPACING = 4000;
const FULLY_CLOAKED = 6;
/** Room for a name beside something just out of view. */
const LABEL_REACH = 60;

class View {
  readonly shapes: Shape[] = [];

  constructor(
    private readonly program: PuckView,
    private readonly camera: Camera,
    private readonly style: Style,
  ) {}

  private add(...shapes: Shape[]): void {
    this.shapes.push(...(this.style.weight ? shapes : shapes.filter(([kind]) => kind !== 'text')));
  }

  /** Open ice has no landmarks, so a grid of specks shows that the ship is moving. */
  specks(): void {
    const { camera } = this;
    const corner = camera.placeAt(0, 0);
    const [left, top] = [corner.x, corner.y].map((edge) => Math.ceil(edge / SPECK_SPACING) * SPECK_SPACING);
    for (let y = top; y < corner.y + TACTICAL_SPAN; y += SPECK_SPACING) {
      for (let x = left; x < corner.x + TACTICAL_SPAN; x += SPECK_SPACING)
        this.add(['box', Colour.slate, ...camera.at({ x, y }), 1, 1]);
    }
  }

  planets(): void {
    const { match } = this.program;
    const { planet: radius, isClose } = this.style;
    for (let index = 0; radius > 0 && index < match.world.planets; index++) {
      const planet = match.planets[index];
      if (!this.camera.sees(planet, LABEL_REACH)) continue;
      const [x, y] = this.camera.at(planet);
      const colour = planet.owner === Team.independent ? Colour.slate : colourOf(planet.owner);
      this.add(['disc', Colour.panel, x, y, radius], ['ring', colour, x, y, radius]);
      if (isClose) this.add(centred(Colour.grey, x, y + radius + 4, PLANET_NAMES[index]));
    }
  }

  rays(ship: Ship): void {
    const { match } = this.program;
    const { camera } = this;
    if (ship.status !== Status.alive || !camera.sees(ship, camera.size / 2)) return;
    if (ship.flags & Flag.beamOn) {
      const colour = ship.flags & Flag.pressing ? Colour.orange : Colour.violet;
      this.add(['dashes', colour, ...camera.at(ship), ...camera.at(match.ships[ship.beamTarget])]);
    }
    if (ship.phaserBusy === 0) return;
    const phaser = phaserReport(this.program, ship);
    const range = PHASER_RANGE_A_POINT * ship.phaserDamage;
    const isMiss = phaser.result === PhaserResult.miss || distance(ship, phaser) > 2 * range;
    const end = isMiss ? match.ahead(ship, phaser.dir, range) : phaser;
    this.add(['line', isMiss ? colourOf(ship.team) : Colour.white, ...camera.at(ship), ...camera.at(end)]);
  }

  projectile(index: number): void {
    const projectile = this.program.match.projectiles[index];
    const size = Math.floor(this.style.ship / (index >= FIRST_PLASMA ? 3 : 6));
    if (!this.camera.sees(projectile, 4 * size)) return;
    const at = this.camera.at(projectile);
    if (projectile.status === Flight.moving) this.add(['disc', colourOf(projectile.team), ...at, size]);
    else if (projectile.fuse > 4) this.add(['ring', Colour.orange, ...at, size * Math.max(1, 11 - projectile.fuse)]);
  }

  private explosion(ship: Ship): void {
    const reach = this.camera.pixels(BLAST_RADIUS) / (ship.kind === ShipClass.sb ? 1 : 2) + this.style.ship;
    const radius = Math.round((reach * (EXPLOSION_TICKS - ship.timer)) / EXPLOSION_TICKS);
    const at = this.camera.at(ship);
    this.add(['ring', Colour.red, ...at, radius], ['ring', Colour.orange, ...at, Math.round(radius * 0.7)]);
    this.add(['disc', Colour.yellow, ...at, Math.round((radius * ship.timer) / (2 * EXPLOSION_TICKS))]);
  }

  private puck(puck: Ship): void {
    const { match } = this.program;
    const { puck: radius, isClose } = this.style;
    const [x, y] = this.camera.at(puck);
    if (puck.speed > 0) {
      const tail = this.camera.at(match.ahead(puck, puck.dir, -TAIL_TICKS * WARP * puck.speed));
      const side = match.ahead({ x: 0, y: 0 }, puck.dir + 64, radius / 2);
      const dx = Math.round(side.x);
      const dy = Math.round(side.y);
      this.add(['polygon', Colour.orange, x + dx, y + dy, x - dx, y - dy, ...tail]);
    }
    this.add(['disc', Colour.yellow, x, y, radius]);
    if (isClose && puck.flags & Flag.shields) this.add(['ring', Colour.yellow, x, y, 2 * radius + 1]);
    if (isClose || match.world.faceoff > 0)
      this.add(centred(Colour.yellow, x, y - 2 * radius - CELL_HEIGHT - 2, 'puck'));
  }

  private skater(ship: Ship): void {
    const { match, machine, localPlayer } = this.program;
    const { ship: radius, isClose, weight } = this.style;
    const isOwn = ship === localPlayer.ship;
    if (ship.cloakPhase === FULLY_CLOAKED && ship.team !== localPlayer.ship.team) return;
    const [x, y] = this.camera.at(ship);
    const colour = ship.cloakPhase > 0 ? Colour.slate : colourOf(ship.team);
    this.add(hull(match, isOwn && !weight ? Colour.white : colour, [x, y], ship.kind, ship.dir, radius));
    if (weight && (isClose ? ship.flags & Flag.shields : isOwn)) {
      this.add(['ring', isOwn ? Colour.white : colour, x, y, radius + 3]);
    }
    const sign = machine.slots.callSign(ship.slot);
    const ink = isOwn ? Colour.white : colour;
    const name = machine.slots.occupant(ship.slot)?.name;
    if (isClose) this.add(centred(ink, x, y + radius + 7, `${sign} ${name}`));
    else if (ship.team === Team.independent) this.add(label(ink, x - 2 * radius, y + radius + 4, `${name}`));
    else this.add(label(ink, x + radius + 5, y - 3, sign));
  }

  ship(ship: Ship): void {
    if (!this.camera.sees(ship, this.camera.size / 4)) return;
    if (ship.status === Status.exploding) this.explosion(ship);
    else if (ship.status !== Status.alive) return;
    else if (ship.slot === PUCK && ship.team === Team.independent) this.puck(ship);
    else this.skater(ship);
  }

  /** A dotted line shows where a shot would go, and a mark where the ship is turning to. */
  sights(ship: Ship): void {
    const { match } = this.program;
    const from = match.ahead(ship, ship.dir, 900);
    const colour = this.style.weight ? Colour.slate : Colour.grey;
    this.add(['dashes', colour, ...this.camera.at(from), ...this.camera.at(match.ahead(ship, ship.dir, 4500))]);
    if (ship.wantDir === ship.dir) return;
    this.add(['disc', Colour.white, ...this.camera.at(match.ahead(ship, ship.wantDir, 1500)), this.style.weight >> 1]);
  }

  /** An arrow at the edge points to a puck that is out of view. */
  puckPointer(): void {
    const { match } = this.program;
    const { camera, style } = this;
    if (!match.world.isHockey || match.world.faceoff > 0 || camera.sees(match.puck, 0)) return;
    const middle = camera.size / 2;
    const [dx, dy] = camera.at(match.puck).map((pixel) => pixel - middle);
    const scale = (middle - 4 * style.ship) / Math.max(Math.abs(dx), Math.abs(dy));
    const x = Math.round(middle + dx * scale);
    const y = Math.round(middle + dy * scale);
    this.add(hull(match, Colour.yellow, [x, y], ShipClass.sc, match.bearing(dx, dy), style.ship - 2));
    this.add(centred(Colour.yellow, x, dy > 0 ? y - 2 * CELL_HEIGHT : y + CELL_HEIGHT + 2, 'puck'));
  }
}

export function viewShapes(program: PuckView, camera: Camera, style: Style): Shape[] {
  const { match, localPlayer } = program;
  const view = new View(program, camera, style);
  const ships = match.shipsInUse();
  if (match.world.isHockey) view.shapes.push(...rinkShapes(camera, style.weight));
  if (style.isClose) view.specks();
  view.planets();
  if (style.isClose) {
    if (localPlayer.ship.status === Status.alive) view.sights(localPlayer.ship);
    for (const ship of ships) view.rays(ship);
    for (const index of match.projectilesInUse()) view.projectile(index);
  }
  for (const ship of ships) view.ship(ship);
  if (style.isClose) view.puckPointer();
  return view.shapes;
}
