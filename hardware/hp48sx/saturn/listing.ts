// Makes firmware from machine code of our own, for benchmarks and tests.

const PIECES = /(\w+):|([\dA-F]+)\b|(jump|call|address)(\d)\((\w+)\)|@([\dA-F]{5})|(\S+)/g;

/**
 * A listing is hexadecimal digits in the order of their addresses, with `;` before a comment. `name:` is a label, and
 * `@00100` goes on from that address. `jump2(name)` is a two-nibble offset from its own start, `call3(name)` one of three
 * from its end, and `address5(name)` the address itself.
 */
export function assemble(listing: string, nibbles = 0x80000): Uint8Array {
  const pieces = [...listing.replace(/;.*/g, '').matchAll(PIECES)];
  const labels = new Map<string, number>();
  const firmware = new Uint8Array(nibbles / 2);
  // The first pass only finds the labels.
  for (const isLast of [false, true]) {
    let address = 0;
    const put = (nibble: number): void => {
      if (isLast) firmware[address >> 1] |= nibble << (4 * (address & 1));
      address++;
    };
    for (const [piece, label, digits = '', form, width, target, origin, stray] of pieces) {
      if (stray || (isLast && target && !labels.has(target))) throw new SyntaxError(`cannot assemble ${piece}`);
      if (label) labels.set(label, address);
      if (origin) address = Number.parseInt(origin, 16);
      for (const digit of digits) put(Number.parseInt(digit, 16));
      if (!form) continue;
      const from = form === 'address' ? 0 : address + (form === 'call' ? Number(width) : 0);
      const value = (labels.get(target) ?? 0) - from;
      for (let at = 0; at < Number(width); at++) put((value >> (4 * at)) & 0xf);
    }
  }
  return firmware;
}
