// The client's side of the protocol, written from its description and sharing nothing with the server's codec.
// In a layout, b, h and i are 1, 2 and 4 bytes, sN is text and -N is zeros. Each field's name follows a colon.
const FROM_SERVER = {
  1: 'message b:group b:to b:from s80:text',
  2: 'identity b:slot b:kind b:team',
  3: 'kills b:slot -2 i:kills',
  4: 'position b:slot b:dir b:speed i:x i:y',
  5: 'torpedoStatus b:war b:status -1 h:index -2',
  6: 'torpedoPosition b:dir h:index i:x i:y',
  7: 'phaser b:slot b:result b:dir i:x i:y i:target',
  8: 'plasmaStatus b:war b:status -1 h:index -2',
  9: 'plasmaPosition -1 h:index i:x i:y',
  10: 'warning -3 s80:text',
  11: 'greeting -3 s80:text',
  12: 'you b:slot b:hostile b:war -1 b:beam -2 i:flags i:damage i:shield i:fuel h:engineHeat h:weaponHeat h:cause h:killer',
  14: 'totals -3 i:bombed i:planets i:kills i:losses i:time i:production',
  15: 'planetState b:index b:owner b:knownTo h:flags -2 i:armies',
  16: 'entryAnswer b:accepted -2',
  17: 'loginAnswer b:accepted -102',
  18: 'flags b:slot b:beam -1 i:flags',
  19: 'openTeams b:teams -2',
  20: 'status b:slot b:status -1',
  21: 'turnedAway b:why -2',
  22: 'hostility b:slot b:war b:hostile',
  24: 'names b:slot -2 s16:name -32',
  26: 'planetPlace b:index -2 i:x i:y s16:name',
  28: 'udpAnswer b:answer -6',
  60: 'feature b:side -2 i:value s80:name',
};

export const SERVER_PACKETS = new Map(
  Object.entries(FROM_SERVER).map(([type, layout]) => {
    const [is, ...words] = layout.split(' ');
    let size = 1;
    const fields = words.map((word) => {
      const [code, name] = word.split(':');
      const width = { b: 1, h: 2, i: 4 }[code] ?? Number(code.slice(1));
      size += width;
      return { kind: code[0], name, width, at: size - width };
    });
    return [Number(type), { is, size, fields }];
  }),
);

/** The whole packets at the start of these bytes, and the rest. Throws at anything that is not well formed. */
export function decode(bytes) {
  const packets = [];
  let start = 0;
  while (start < bytes.length) {
    const { is, size, fields } = SERVER_PACKETS.get(bytes[start]);
    if (start + size > bytes.length) break;
    const packet = { is };
    for (const { kind, name, width, at } of fields) {
      const from = start + at;
      if (kind === 'b') packet[name] = bytes[from];
      else if (kind === 'h' || kind === 'i') packet[name] = bytes.readIntBE(from, width);
      else if (kind === 's') {
        if (bytes[from + width - 1] !== 0) throw new Error(`unterminated text in ${is}`);
        packet[name] = bytes.toString('latin1', from, bytes.indexOf(0, from));
      } else for (let n = 0; n < width; n++) if (bytes[from + n] !== 0) throw new Error(`dirty padding in ${is}`);
    }
    packets.push(packet);
    start += size;
  }
  return { packets, rest: bytes.subarray(start) };
}

function padded(text, size) {
  const bytes = Buffer.alloc(size);
  bytes.write(text, 'latin1');
  return bytes;
}

export const short = (type, first = 0, second = 0, third = 0) => Buffer.from([type, first, second, third]);
export const hello = () => Buffer.concat([short(27, 4, 10), Buffer.alloc(4), padded('\x3cC', 88)]);
export const login = (name, password = '', query = 0) =>
  Buffer.concat([short(8, query), padded(name, 16), padded(password, 16), padded('localuser', 16)]);
export const message = (group, to, text) => Buffer.concat([short(1, group, to), padded(text, 80)]);
export const toPuck = (text) => message(2, 16, text);
export const transport = (request) => Buffer.concat([short(35, request), Buffer.alloc(4)]);
export const enter = (team, kind = 2) => short(9, team, kind);
export const [KLINGON, ORION] = [2, 3];
