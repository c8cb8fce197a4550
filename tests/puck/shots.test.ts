import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flyPlainly } from '../../bench/baselines/puck';
import { encodePng } from '../../cli/images/png';
import { Call, Order, PUCK, Team } from '../../engines/puck/codes';
import { Match } from '../../engines/puck/match';
import { flyShots, mayScoreWithin, ticksToScore } from '../../engines/puck/shots';
import { seededPick } from '../../engines/random';
import { Colour } from '../../hardware/netrek/display-list';
import { gridOfShots, shotChart } from '../../roms/puck/screen/shot-chart';
import { expectRefusal, scratch } from '../support/cli';

const CADENCES = [2, 5, 10];
const match = new Match();

/** A skater who sits on the puck shoots it, which does not move it first, and then leaves the game. */
function shootInMatch({ x, y, dir }, persec) {
  const ships = [{ slot: 0, team: 4, class: 2, x, y, dir, speed: 0 }];
  match.start({ persec, switches: 0 }, 1, { ships, hockey: { puck: [x, y], clock: 0, period: 1 } });
  match.order(0, Order.pressor, PUCK);
  for (let tick = 0; tick < 10 / persec; tick++) match.tick();
  match.leave(0);
  const { puck } = match;
  const shot = { x: puck.x, y: puck.y, dir: puck.dir };
  expect(puck.speed).toBe(40);
  let [ticks, goal] = [0, 0];
  for (; !goal && puck.speed + puck.wantSpeed > 0; ticks++) {
    match.tick();
    match.drain((call, team) => {
      if (call === Call.goal) goal = team;
    });
  }
  return { shot, outcome: { end: [puck.x, puck.y, puck.dir], ticks, goal } };
}

/** Anywhere in the galaxy, and often on a line or just beside it. */
const near = (...lines) =>
  fc.oneof(
    fc.nat(100000),
    fc
      .tuple(fc.constantFrom(...lines), fc.integer({ min: -700, max: 700 }))
      .map(([line, offset]) => Math.max(0, Math.min(line + offset, 100000))),
    fc.constantFrom(...lines),
  );
const anyShot = fc.record({
  x: near(16667, 40000, 60000, 83333).filter((x) => x >= 16667 && x <= 83333),
  y: near(0, 5000, 10000, 90000, 95000, 100000),
  dir: fc.oneof(fc.nat(255), fc.constantFrom(0, 64, 128, 192)),
});

test.each(CADENCES)('a batch of free shots ends as each does in a match, at persec %i', (persec) => {
  fc.assert(
    fc.property(fc.array(anyShot, { minLength: 1, maxLength: 13 }), (shots) => {
      const played = shots.map((shot) => shootInMatch(shot, persec));
      expect(
        flyShots(
          played.map(({ shot }) => shot),
          persec,
        ),
      ).toEqual(played.map(({ outcome }) => outcome));
    }),
  );
});

test.each(CADENCES)('several batches agree with plain TypeScript, at persec %i', (persec) => {
  const pick = seededPick(persec);
  const shots = Array.from({ length: 2051 }, () => ({ x: pick(100001), y: pick(100001), dir: pick(256) }));
  expect(flyShots(shots, persec)).toEqual(shots.map((shot) => flyPlainly(shot, persec)));
});

test('the chart has a ray for a shot that scores, in the colour of the team, and none for a miss', () => {
  // The rink is drawn at 100 units to the pixel, below a legend of 64.
  const chart = shotChart(
    [0, 64, 128].map((dir) => ({ x: 50000, y: 48000, dir })),
    10,
  );
  const colourAt = (x, y) => chart.pixels[(64 + y) * chart.width + x];
  expect([colourAt(500, 470), colourAt(500, 490), colourAt(510, 480)]).toEqual([Colour.cyan, Colour.green, Colour.ice]);
});

test('puck shots keeps the fields that it is given, heeds --persec, and draws a chart', async () => {
  const shot = { x: 20000, y: 50000, dir: 64, note: 'across' };
  const box = scratch({ 'in.jsonl': `\ufeffMy shots\r\n\r\n${JSON.stringify(shot)}\r\n` });
  expect((await box.run('puck shots in.jsonl --persec 2')).jsonLines()).toEqual([{ ...shot, ...flyPlainly(shot, 2) }]);
  expect((await box.run('puck shots --png chart.png')).status).toBe(0);
  expect(box.bytes('chart.png').equals(encodePng(shotChart(gridOfShots(), 10), 'derived'))).toBe(true);
});

test('puck shots refuses a bad line before it prints anything', async () => {
  const box = scratch({ 'in.jsonl': '{"x": 1, "y": 1, "dir": 1}\n{"x": 1, "y": 1, "dir": 256}' });
  const result = await box.run('puck shots in.jsonl --png chart.png');
  expectRefusal(result, /in.jsonl:2: dir: expected a whole number from 0 to 255/);
  expect([result.stdout, box.has('chart.png')]).toEqual(['', false]);
});

test('the shots that are not flown for a bot would not have scored', () => {
  const pick = seededPick(5);
  for (let trial = 0; trial < 400; trial++) {
    const [place, team, persec] = [
      { x: 16667 + pick(66666), y: pick(100000) },
      [Team.klingon, Team.orion][pick(2)],
      [2, 5, 10][pick(3)],
    ];
    const all = flyShots(
      Array.from({ length: 256 }, (_, dir) => ({ ...place, dir })),
      persec,
    );
    const flights = all.map(({ goal, ticks }) => (goal === team ? ticks : 0));
    expect([...ticksToScore(place, team, persec)]).toEqual(flights);
    const quickest = Math.min(...flights.filter(Boolean));
    if (quickest < Infinity) expect(mayScoreWithin(place, team, quickest, persec)).toBe(true);
  }
});
