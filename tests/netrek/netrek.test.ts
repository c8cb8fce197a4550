import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseCommand } from '../../hardware/netrek/commands';
import { glyphOf } from '../../hardware/netrek/font';
import { spell } from '../../hardware/netrek/keys';
import { EVERYONE } from '../../hardware/netrek/messages';
import { Netrek } from '../../hardware/netrek/netrek';
import { paint } from '../../hardware/netrek/painter';
import { rowsOfPicture } from '../support/rig';

const ASCII = Array.from({ length: 95 }, (_, at) => String.fromCharCode(32 + at));
const command = (line) => parseCommand(line.split(' '));

describe('commands', () => {
  test('they wait for the next tick, keep their order, and last for that tick', () => {
    const machine = new Netrek();
    const sent = ['3 det', '0 speed 2', '3 quit'].map(command);
    for (const input of sent) machine.input(input);
    const seen = [machine.state.commands];
    for (let tick = 0; tick < 2; tick++) {
      machine.tick();
      seen.push(machine.state.commands);
    }
    expect([seen, machine.state.tick]).toEqual([[[], sent, []], 2]);
  });

  test.each([
    ['b JOIN Klingons', 11, 'join', ['klingon', 'guest', 'ca']],
    ['0 join orion Ada Scout', 0, 'join', ['orion', 'Ada', 'sc']],
    ['0 enter 3', 0, 'enter', ['bb']],
    ['31 tractor g', 31, 'tractor', [16]],
    ['0 shields OFF', 0, 'shields', [0]],
    ['0 cloak', 0, 'cloak', [1]],
    ['0 tell 1 Go Left', 0, 'tell', [1, 'Go Left']],
  ])('%s', (line, slot, name, args) => {
    expect(command(line)).toEqual({ kind: 'send', slot, command: name, args });
  });

  test.each([
    ['0', /expected send SLOT COMMAND/],
    ['32 det', /a slot from 0 to 31/],
    ['0 presor 16', /did you mean "pressor"/],
    ['0 course 256', /from 0 to 255/],
    ['0 course', /send SLOT course DIRECTION/],
    ['0 det 1', /expected send SLOT det$/],
    ['0 join borg', /unknown team/],
    [`0 join orion ${'n'.repeat(16)}`, /from 1 to 15 characters/],
    [`0 all ${'n'.repeat(80)}`, /from 1 to 79 characters/],
  ])('%s is refused', (line, cause) => {
    expect(() => command(line)).toThrow(cause);
  });

  test('any words are refused, or give a command that reads back as itself', () => {
    const names = fc.constantFrom('join', 'enter', 'speed', 'cloak', 'tractor', 'tell', 'say', 'det', 'constructor');
    const word = fc.oneof(fc.constantFrom('0', '1', 'g', 'on', 'orion', 'ca', '-5', '1e1', '__proto__'), fc.string());
    let accepted = 0;
    fc.assert(
      fc.property(names, fc.array(word, { maxLength: 3 }), (name, words) => {
        let parsed: ReturnType<typeof parseCommand>;
        try {
          parsed = parseCommand(['0', name, ...words]);
        } catch (error) {
          expect(error).toBeInstanceOf(SyntaxError);
          return;
        }
        accepted++;
        expect(parseCommand([parsed.slot, parsed.command, ...parsed.args].map(String))).toEqual(parsed);
      }),
      { numRuns: 500 },
    );
    expect(accepted).toBeGreaterThan(50);
  });
});

describe('messages', () => {
  function seated() {
    const machine = new Netrek();
    for (const [slot, team] of [
      [0, 4],
      [1, 4],
      [10, 8],
      [11, 8],
    ])
      machine.slots.seat(slot, team, 'guest');
    return machine;
  }

  test.each([
    [EVERYONE, ' K0->ALL  hi', [0, 1, 10, 11]],
    [{ audience: 'team', to: 4 }, ' K0->KLI  hi', [0, 1]],
    [{ audience: 'slot', to: 10 }, ' K0->Oa   hi', [0, 10]],
  ])('to %o', (audience, text, readers) => {
    const machine = seated();
    const { messages } = machine;
    messages.post(0, audience, 'hi');
    const [message] = messages.posted;
    expect([message.text, [0, 1, 10, 11].filter((slot) => messages.reaches(message, slot))]).toEqual([text, readers]);
    machine.tick();
    expect(messages.posted).toEqual([]);
  });

  test('a long one is wrapped to 79 columns, and loses nothing but spaces', () => {
    const words = fc.array(fc.stringMatching(/^[a-zé🏒]{1,90}$/u, { size: 'medium' }), { minLength: 1 });
    fc.assert(
      fc.property(words, (all) => {
        const { messages } = seated();
        messages.post(0, EVERYONE, all.join(' '));
        const lines = messages.posted.map(({ text }) => text);
        expect(Math.max(...lines.map((line) => [...line].length))).toBeLessThanOrEqual(79);
        expect(lines.map((line) => line.slice(10).replaceAll(' ', '')).join('')).toBe(all.join(''));
      }),
    );
  });

  test('control characters reach no screen, in a name or in a text', () => {
    const { slots, messages } = seated();
    slots.seat(0, 4, 'a\x1b[2J\u202e');
    messages.post(0, EVERYONE, 'one\ntwo\x07');
    expect([slots.occupant(0).name, messages.posted[0].text]).toEqual(['a?[2J?', ' K0->ALL  one?two?']);
  });
});

describe('the console', () => {
  const key = (name, down) => ({ kind: 'key', key: name, down });

  test('every printable character can be typed', () => {
    const machine = new Netrek();
    for (const keys of ASCII.map(spell)) {
      for (const down of [true, false]) for (const name of keys) machine.input(key(name, down));
    }
    machine.tick();
    expect(machine.console.state.strokes.map(({ symbol }) => symbol)).toEqual(ASCII);
  });

  test('a press comes with where the pointer was then, and a held key strikes once', () => {
    const machine = new Netrek();
    const inputs = [
      key('t', true),
      { kind: 'point', x: 5, y: 6 },
      key('p', true),
      key('t', true),
      { kind: 'point', x: 0, y: 0 },
    ];
    for (const input of inputs) machine.input(input);
    machine.tick();
    expect(machine.console.state.strokes).toEqual([
      { symbol: 't', pointer: null },
      { symbol: 'p', pointer: { x: 5, y: 6 } },
    ]);
    machine.tick();
    expect(machine.console.state).toMatchObject({ strokes: [], held: ['t', 'p'] });
  });
});

describe('the screen', () => {
  const drawn = (...shapes) => rowsOfPicture(paint([{ x: 0, y: 0, width: 5, height: 5, shapes }], 5, 5)).join(' ');

  test.each([
    [['box', 1, 1, 1, 3, 2], '..... .###. .###. ..... .....'],
    [['line', 1, 0, 4, 4, 0], '....# ...#. ..#.. .#... #....'],
    [['dashes', 1, 0, 2, 9, 2], '..... ..... ###.. ..... .....'],
    [['disc', 1, 2, 2, 2], '.###. ##### ##### ##### .###.'],
    [['ring', 1, 2, 2, 2], '.###. #...# #...# #...# .###.'],
    [['polygon', 1, 0, 0, 4, 4, 0, 4], '#.... ##... ###.. ####. #####'],
  ])('%j', (shape, rows) => {
    expect(drawn(shape)).toBe(rows);
  });

  test('no shape leaves its pane', () => {
    const at = fc.integer({ min: -20, max: 30 });
    const shape = fc.oneof(
      fc.tuple(fc.constantFrom('box', 'line', 'dashes'), fc.constant(1), at, at, at, at),
      fc.tuple(fc.constantFrom('disc', 'ring'), fc.constant(1), at, at, fc.nat(30)),
      fc.tuple(fc.constant('polygon'), fc.constant(1), at, at, at, at, at, at),
      fc.tuple(fc.constant('text'), fc.constant(1), at, at, fc.constant(2), fc.string()),
    );
    fc.assert(
      fc.property(fc.array(shape), (shapes) => {
        const rows = rowsOfPicture(paint([{ x: 2, y: 2, width: 6, height: 6, shapes }], 10, 10));
        expect(rows.join('')).toMatch(/^\.{20}(\.\.[#.]{6}\.\.){6}\.{20}$/);
      }),
    );
  });

  test('the font tells all printable ASCII apart, drops accents, and has a question mark for the rest', () => {
    expect(new Set(ASCII.map((character) => JSON.stringify(glyphOf(character)))).size).toBe(95);
    expect([glyphOf('é'), glyphOf('氷')]).toEqual([glyphOf('e'), glyphOf('?')]);
  });

  test("a place in a terminal's sketch points at the same place in the full view", () => {
    const machine = new Netrek();
    const pane = (name, x, width) => ({ name, x, y: 0, width, height: width, shapes: [] });
    machine.client = {
      panes: () => [pane('near', 0, 500), pane('far', 500, 400)],
      outline: () => ({ panes: [pane('near', 0, 10), pane('far', 12, 10)], lines: [] }),
    };
    const { pointAt } = machine.sketch(22, 10);
    expect([pointAt(0, 9), pointAt(12, 0), pointAt(99, 99)]).toEqual([
      { x: 25, y: 475 },
      { x: 520, y: 20 },
      { x: 899, y: 399 },
    ]);
  });
});
