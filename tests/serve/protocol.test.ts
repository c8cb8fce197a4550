import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCommand } from '../../hardware/netrek/commands';
import { PacketReader } from '../../hardware/netrek/protocol/client-packets';
import { Declined, joinIn, orderIn } from '../../hardware/netrek/protocol/orders';
import { encode } from '../../hardware/netrek/protocol/server-packets';
import { splitStatement, wordsOf } from '../../hardware/rig/reel/words';
import { inputLine } from '../../hardware/rig/reel/write';
import { decode, enter, hello, login, message, SERVER_PACKETS, short } from './wire';

const FOUR_BYTES = [
  2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 29, 30, 32, 36, 43, 44,
];
const CLIENT_SIZES = { 1: 84, 8: 52, 27: 8, 28: 104, 31: 8, 33: 36, 35: 8, 42: 12, 60: 88 };
for (const type of FOUR_BYTES) CLIENT_SIZES[type] = 4;

/** A packet of a known type and size, with anything in it. Small numbers are likelier, since they are often valid. */
const anyPacket = fc.constantFrom(1, 1, 1, 8, ...Object.keys(CLIENT_SIZES).map(Number)).chain((type) => {
  const length = CLIENT_SIZES[type] - 1;
  const rest = fc.array(fc.oneof(fc.nat(255), fc.nat(127), fc.nat(8)), { minLength: length, maxLength: length });
  return rest.map((bytes) => Buffer.from([type, ...bytes]));
});

function readAll(...chunks) {
  const reader = new PacketReader();
  const packets = [];
  try {
    for (const chunk of chunks) {
      reader.push(chunk.toString('latin1'));
      for (let packet = reader.next(); packet; packet = reader.next()) packets.push(packet);
    }
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { packets, fault: error.message };
  }
  return { packets, backlog: reader.backlog };
}

const packetIn = (bytes) => readAll(bytes).packets[0];

test('every server packet has the layout that the protocol gives it', () => {
  const VALUES = { b: fc.nat(255), h: fc.integer({ min: -32768, max: 32767 }), i: fc.integer() };
  for (const [type, { is, size, fields }] of SERVER_PACKETS) {
    const anyOf = ({ kind, width }) => VALUES[kind] ?? fc.string({ maxLength: width - 1, size: 'max' });
    const named = fields.filter(({ name }) => name).map((field) => [field.name, anyOf(field)]);
    fc.assert(
      fc.property(fc.record(Object.fromEntries(named)), (values) => {
        const bytes = Buffer.from(encode(is, values), 'latin1');
        expect([bytes[0], bytes.length]).toEqual([type, size]);
        expect(decode(bytes).packets).toEqual([{ is, ...values }]);
      }),
      { numRuns: 20 },
    );
  }
});

test('any text leaves as terminated, printable Latin-1 in a packet of the right size', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 200, size: 'max' }), (text) => {
      const packet = encode('warning', { text });
      expect(packet.slice(4)).toMatch(/^[ -~\xa0-\xff]{0,79}\0+$/);
      expect(packet).toHaveLength(84);
    }),
  );
  expect(encode('warning', { text: 'é\x1b🏒!' }).slice(4, 9)).toBe('é??!\0');
});

test('each type of client packet has its size, and any other type is a fault', () => {
  for (let type = 0; type < 256; type++) {
    const size = CLIENT_SIZES[type];
    const bytes = Buffer.alloc(size ?? 1).fill(type, 0, 1);
    if (size === undefined) expect(readAll(bytes).fault).toBe(`unknown packet type ${type}`);
    else {
      expect(readAll(bytes.subarray(0, -1))).toEqual({ packets: [], backlog: size - 1 });
      expect(readAll(bytes)).toEqual({ packets: [expect.anything()], backlog: 0 });
    }
  }
});

test('a stream reads the same however it is cut, garbage included', () => {
  const stream = fc.array(fc.oneof({ weight: 9, arbitrary: anyPacket }, fc.uint8Array({ maxLength: 120 })));
  fc.assert(
    fc.property(stream, fc.integer({ min: 1, max: 50 }), (parts, step) => {
      const bytes = Buffer.concat(parts);
      const chunks = [];
      for (let at = 0; at < bytes.length; at += step) chunks.push(bytes.subarray(at, at + step));
      const whole = readAll(bytes);
      expect(readAll(...chunks)).toEqual(whole);
      expect(whole.backlog ?? 0).toBeLessThan(104);
    }),
    { numRuns: 300 },
  );
});

test('a login is read without its password, even when the name runs into it', () => {
  expect(packetIn(login('sixteen-letters!', 'secret', 1))).toEqual({
    is: 'login',
    isQuery: 1,
    name: 'sixteen-letters!',
  });
});

test.each([
  [short(2, 9), 'speed 9'],
  [short(2, 255), 'speed -1'],
  [short(3, 200), 'course 200'],
  [short(4, 1), 'phaser 1'],
  [short(5, 2), 'plasma 2'],
  [short(6, 255), 'torp 255'],
  [short(7), 'quit'],
  [short(12, 0), 'shields 0'],
  [short(13, 7), 'repair 1'],
  [short(14, 1), 'orbit 1'],
  [short(15, 39), 'lockplanet 39'],
  [short(16, 16), 'lockship 16'],
  [short(19, 1), 'cloak 1'],
  [short(20), 'det'],
  [short(21, 0, 0, 3 * 8 + 5), 'detown 5'],
  [short(23, 6), 'refit ga'],
  [short(24, 1, 16), 'tractor 16'],
  [short(25, 1, 2), 'pressor 2'],
  [short(25, 0, 99), 'beamoff'],
  [message(2, 16, 'help'), 'tell 16 help'],
  [message(4, 8, 'go left'), 'team "go left"'],
  [message(8, 0, 'a\nwait 9 # "'), 'all "a?wait 9 # \\""'],
  [message(8, 0, 'x'.repeat(80)), `all ${'x'.repeat(79)}`],
])('packet %# from an Orion in slot 3 is its command', (bytes, words) => {
  expect(inputLine(orderIn(packetIn(bytes), 3, 8))).toBe(`send 3 ${words}`);
});

test('some packets mean nothing, some are declined and some are faults', () => {
  const order = (bytes) => () => orderIn(packetIn(bytes), 3, 8);
  for (const bytes of [hello(), message(0x42, 3, '@3.3.2'), message(8, 0, '  ')])
    expect(order(bytes)()).toBeUndefined();
  for (const bytes of [short(23, 7), message(4, 4, 'psst'), message(0x10, 0, 'hi')])
    expect(order(bytes)).toThrow(Declined);
  for (const bytes of [short(24, 1, 32), short(16, 255), short(15, 40), short(21, 0, 0, 23), message(2, 32, 'hi')])
    for (const expected of [SyntaxError, /expected a (slot|whole number)/]) expect(order(bytes)).toThrow(expected);
  for (const bytes of [enter(4), enter(2, 7)]) expect(() => joinIn(packetIn(bytes), 3, 'A')).toThrow(Declined);
  expect(inputLine(joinIn(packetIn(enter(3, 0)), 3, 'A b'))).toBe('send 3 join orion "A b" sc');
});

test('whatever command a packet gives, a reel says it in one line that reads back the same', () => {
  let commands = 0;
  fc.assert(
    fc.property(anyPacket, fc.nat(11), (bytes, slot) => {
      let command;
      try {
        command = orderIn(packetIn(bytes), slot, 4);
      } catch (error) {
        if (!(error instanceof SyntaxError || error instanceof Declined)) throw error;
      }
      if (!command) return;
      commands++;
      const line = inputLine(command);
      expect(line).toMatch(/^[ -~]+$/);
      expect(parseCommand(wordsOf(splitStatement(line)[1]))).toEqual({ ...command, slot });
    }),
    { numRuns: 1500 },
  );
  expect(commands).toBeGreaterThan(300);
});
