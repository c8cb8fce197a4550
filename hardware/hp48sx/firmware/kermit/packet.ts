// Basic Kermit packets: MARK LEN SEQ TYPE DATA CHECK CR. Bytes are the characters of a string.

export type CheckType = 1 | 2 | 3;

export interface Packet {
  readonly sequence: number;
  /** S send-init, R receive-init (GET), F file header, D data, Z end of file, B end of transfer, Y ACK, N NAK, E error. */
  readonly type: string;
  /** As on the wire, still prefixed. */
  readonly data: string;
}

export const SEQUENCES = 64;
/**
 * The calculator's Send-Init fields before CHKT: 94 bytes, 10 seconds, no padding, CR, `#`, and an eighth-bit prefix
 * only if the other side asks.
 */
export const PARAMETERS = '~* @-#Y';
export const TIMEOUT_SECONDS = 10;
/** The most data that fits a packet of 94 with the longest check. */
const MOST_DATA = 89;

export const MARK = '\x01';
const CONTROL_PREFIX = '#';
/** By the CHKT field of the parameters. */
const CHECK_TYPES: Readonly<Record<string, CheckType>> = { '1': 1, '2': 2, '3': 3 };
const CRC_POLYNOMIAL = 0x8408;
/** The length field of a packet with no data and the shortest check. */
const SHORTEST = 3;
/** C-Kermit goes one past the 94 that it is offered. */
const LONGEST = 95;

const toChar = (value: number): string => String.fromCharCode(value + 32);
const numberAt = (text: string, at: number): number => text.charCodeAt(at) - 32;
const codesOf = (text: string): number[] => Array.from(text, (character) => character.charCodeAt(0));

function crc16(codes: readonly number[]): number {
  let crc = 0;
  for (const code of codes) {
    crc ^= code;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >> 1) ^ CRC_POLYNOMIAL : crc >> 1;
  }
  return crc;
}

export function blockCheck(text: string, type: CheckType): string {
  const codes = codesOf(text);
  const sum = type === 3 ? crc16(codes) : codes.reduce((total, code) => total + code, 0);
  if (type === 1) return toChar((sum + ((sum & 0xc0) >> 6)) & 63);
  return (type === 3 ? toChar(sum >> 12) : '') + toChar((sum >> 6) & 63) + toChar(sum & 63);
}

export function encodePacket({ sequence, type, data }: Packet, check: CheckType): string {
  const body = toChar(2 + data.length + check) + toChar(sequence) + type + data;
  return `${MARK}${body}${blockCheck(body, check)}\r`;
}

/**
 * The first whole packet in a stream, if there is one yet, and what is left of the stream. A packet that starts a
 * transfer always has a type 1 check.
 */
export function takePacket(stream: string, agreed: CheckType): { packet?: Packet | 'damaged'; rest: string } {
  const start = stream.indexOf(MARK);
  if (start < 0) return { rest: '' };
  const text = stream.slice(start + 1);
  const length = numberAt(text, 0);
  const restart = text.indexOf(MARK);
  if (length < SHORTEST || length > LONGEST || (restart >= 0 && restart <= length))
    return { packet: 'damaged', rest: text };
  if (text === '' || text.length <= length) return { rest: MARK + text };
  const rest = text.slice(length + 1);
  const check = text[2] === 'S' || text[2] === 'R' ? 1 : agreed;
  const body = text.slice(0, length + 1 - check);
  if (body.length < SHORTEST || blockCheck(body, check) !== text.slice(body.length, length + 1)) {
    return { packet: 'damaged', rest };
  }
  return { packet: { sequence: numberAt(body, 1), type: body[2], data: body.slice(3) }, rest };
}

/** Prefixes as many bytes as fit one packet, and says how many that was. */
export function encodeData(bytes: string): { data: string; count: number } {
  let data = '';
  let count = 0;
  for (; count < bytes.length; count++) {
    const code = bytes.charCodeAt(count);
    const isControl = (code & 0x7f) < 32 || (code & 0x7f) === 127;
    const prefix = isControl || bytes[count] === CONTROL_PREFIX ? CONTROL_PREFIX : '';
    if (data.length + prefix.length >= MOST_DATA) break;
    data += prefix + String.fromCharCode(isControl ? code ^ 0x40 : code);
  }
  return { data, count };
}

export function decodeData(data: string, eighthBitPrefix = ''): string {
  let bytes = '';
  for (let at = 0; at < data.length; at++) {
    const high = data[at] === eighthBitPrefix ? 0x80 : 0;
    if (high) at++;
    const isPrefixed = data[at] === CONTROL_PREFIX;
    const code = data.charCodeAt(isPrefixed ? ++at : at);
    const isControl = isPrefixed && (code & 0x7f) >= 63 && (code & 0x7f) <= 95;
    bytes += String.fromCharCode((isControl ? code ^ 0x40 : code) | high);
  }
  return bytes;
}

/** What matters of the other side's parameters. A missing field means that the feature is off. */
export function readParameters(data: string): { check: CheckType; eighthBitPrefix: string } {
  const [prefix = '', check] = data.slice(PARAMETERS.length - 1);
  return { check: CHECK_TYPES[check] ?? 1, eighthBitPrefix: /[!->`-~]/.test(prefix) ? prefix : '' };
}
