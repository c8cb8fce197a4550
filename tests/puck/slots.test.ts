// Ships are stepped four at a time, so these check that a ship's lane, and who shares its quad, never show.
import { expect, test } from 'vitest';
import { RECORDS } from '#kernels/puck-match';
import { Call, Flag, Order, PUCK, ShipClass, SKATER_SLOTS, Status, Switch, Team } from '../../engines/puck/codes';
import { Match } from '../../engines/puck/match';
import { seededPick } from '../../engines/random';

const RULES = { followsManual: false, persec: 10, switches: 0, allowsStarbases: true, hasFixes: false, gameLimit: 0 };
const ALL_SLOTS = Array.from({ length: SKATER_SLOTS }, (_, slot) => slot);
const NAMES_A_SLOT = ['slot', 'beamTarget', 'lockTarget', 'phaserTarget', 'killer'];
const FIELDS = RECORDS.ShipRow.filter((name) => !NAMES_A_SLOT.includes(name));
const CRUISER = { team: Team.klingon, class: ShipClass.ca, dir: 0, speed: 0 };

const match = new Match();
const folded = (hash, value) => Math.imul(hash ^ value, 16777619);
const hashOf = (slot) => FIELDS.reduce((hash, name) => folded(hash, match.ships[slot][name]), match.world.random);

/** One ship's life under seeded orders, a hash for each tick. The others only fly, so they draw no random numbers. */
function soloIn(slot, others, seed) {
  const pick = seededPick(seed);
  const place = { x: 300 + pick(9000), y: 300 + pick(9000), class: pick(7) };
  const wear = seed % 2 ? {} : { fuel: pick(200), shield: pick(50), damage: pick(70), etemp: pick(3000) };
  const company = others.map((other) => ({ ...CRUISER, slot: other, x: 60000, y: 60000, dir: 20 * other, speed: 2 }));
  match.start(RULES, seed, { ships: [{ ...CRUISER, slot, ...place, ...wear }, ...company], hockey: null });
  return Array.from({ length: 600 }, () => {
    const orders = [
      [Order.speed, pick(2) * pick(14)],
      [Order.course, pick(256)],
      [Order.shields, pick(2)],
      [Order.repair, pick(2)],
      [Order.cloak, pick(2)],
      [Order.phaser, 0],
    ];
    if (pick(20) === 0) match.order(slot, ...orders[pick(orders.length)]);
    match.tick();
    return hashOf(slot);
  });
}

test.each([1, 2, 3, 4, 5, 6])('a ship behaves the same in every slot, alone or in company (seed %i)', (seed) => {
  const alone = soloIn(0, [], seed);
  for (const slot of ALL_SLOTS) {
    const others = ALL_SLOTS.filter((other) => other !== slot && (other + seed) % 3 !== 0);
    expect(soloIn(slot, [], seed), `alone in ${slot}`).toEqual(alone);
    expect(soloIn(slot, others, seed), `in company in ${slot}`).toEqual(alone);
  }
});

/** A seeded fight around the puck, in which beams, blasts and random draws all depend on who comes first. */
function brawlIn(slots, seed) {
  const pick = seededPick(seed);
  const ships = slots.map((slot, at) => {
    const place = { x: 48500 + pick(3000), y: 48500 + pick(3000), damage: pick(70), wtemp: pick(1100) };
    return { ...CRUISER, slot, team: at % 2 ? Team.orion : Team.klingon, class: pick(7), ...place };
  });
  const rules = { ...RULES, followsManual: seed % 2 === 1, switches: Switch.WALL_BOUNCE };
  match.start(rules, seed, { ships, hockey: { clock: 0, period: 1, puck: [50000, 50000] } });
  const seen = { hashes: [], deaths: 0, beams: 0 };
  for (let tick = 0; tick < 800; tick++) {
    const target = [...slots, PUCK][pick(slots.length + 1)];
    const orders = [
      [Order.speed, pick(5)],
      [Order.lockship, target],
      [Order.tractor, target],
      [Order.pressor, target],
      [Order.beamoff, 0],
      [Order.torp, pick(256)],
      [Order.phaser, pick(256)],
      [Order.enter, pick(7)],
    ];
    match.order(slots[pick(slots.length)], ...orders[pick(orders.length)]);
    match.tick();
    match.drain((call) => {
      if (call === Call.death) seen.deaths++;
    });
    seen.beams += slots.filter((slot) => match.ships[slot].flags & Flag.beamOn).length;
    seen.hashes.push([...slots, PUCK].map(hashOf).reduce(folded));
  }
  return seen;
}

test.each([1, 2, 3, 4])('a fight depends on the order of its slots, and not on the gaps (seed %i)', (seed) => {
  const packed = brawlIn([0, 1, 2, 3, 4, 5], seed);
  expect(packed.deaths).toBeGreaterThan(0);
  expect(packed.beams).toBeGreaterThan(50);
  for (const slots of [
    [1, 2, 3, 4, 5, 6],
    [2, 3, 4, 7, 8, 9],
    [0, 3, 5, 6, 10, 11],
    [3, 7, 8, 9, 10, 11],
  ]) {
    expect(brawlIn(slots, seed), `in ${slots}`).toEqual(packed);
  }
});

test.each([
  ['the lower slot on a tie in whole units', [2000, 60], 2],
  ['the higher slot if it is one unit nearer', [2001, 0], 9],
])('the puck is held by %s', (_, [dx, dy], holder) => {
  const ships = [
    { ...CRUISER, slot: 2, x: 50000 + dx, y: 50000 + dy },
    { ...CRUISER, slot: 9, x: 48000, y: 50000 },
  ];
  match.start(RULES, 1, { ships, hockey: { clock: 1, period: 1, puck: [50000, 50000] } });
  // A beam of no strength claims the puck and leaves the distances as they are.
  for (const { slot } of ships) {
    match.ships[slot].beamStrength = 0;
    match.order(slot, Order.tractor, PUCK);
  }
  match.tick();
  expect(match.klingons.holder).toBe(holder);
});

test("leaving clears a slot's every field, and none of its neighbours'", () => {
  const ships = [4, 5, 6].map((slot) => ({ ...CRUISER, slot, x: 40000 + slot, y: 40000, speed: 3 }));
  match.start(RULES, 1, { ships, hockey: { clock: 0, period: 1, puck: [50000, 50000] } });
  match.order(5, Order.phaser, 0);
  match.order(5, Order.torp, 0);
  match.tick();
  const neighbours = [4, 6].map(hashOf);
  match.leave(5);
  expect([4, 6].map(hashOf)).toEqual(neighbours);
  match.tick();
  expect(match.ships[5].status).toBe(Status.free);
  expect(FIELDS.filter((name) => match.ships[5][name] !== 0)).toEqual([]);
  expect(RECORDS.CardRow.filter((name) => match.cards[5][name] !== 0)).toEqual([]);
});

test.each([5, 13, 20, 31])('without hockey, a torpedo strikes a skater in slot %i', (slot) => {
  match.start(RULES, 1, { ships: [{ ...CRUISER, slot: 0, x: 50000, y: 50000 }], hockey: null });
  match.join(slot, Team.orion, ShipClass.ca, false);
  const target = Object.assign(match.ships[slot], { x: 50000, y: 49000 });
  // A ship cannot fire in the tick that it enters.
  match.tick();
  match.order(0, Order.torp, 0);
  for (let tick = 0; tick < 5; tick++) match.tick();
  expect(target.shield).toBeLessThan(target.maxShield);
});
