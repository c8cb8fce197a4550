// Wraps one function in a WebAssembly module, and compiles it.
import type { Bits, Bytes } from './code';
import { bytes, type Code, finished, joined, unsigned } from './code';

export type Signature = readonly [parameters: readonly Bits[], results: readonly Bits[]];

/** What a function has to work with. Its parameters are its first locals, and it gives no result. */
export interface Frame {
  readonly parameters?: readonly Bits[];
  readonly locals?: { readonly count: number; readonly bits: Bits };
  /** The functions of the host's that it calls. */
  readonly helpers?: Readonly<Record<string, Signature>>;
}

/** It has the helpers too, by their names. */
type Host = { readonly memory: WebAssembly.Memory } | { readonly table: WebAssembly.Table };

const HEADER = '\0asm\x01\0\0\0';
const SECTION = { types: 1, imports: 2, functions: 3, exports: 7, code: 10 } as const;
const TYPE = { 32: '\x7f', 64: '\x7e', function: '\x60' } as const;
const FUNCTION = '\0';
const ANY_TABLE = '\x01\x70\0\0';
const ANY_MEMORY = '\x02\0\0';

const list = (items: readonly Bytes[]): string => unsigned(items.length) + joined(items);
const sized = (text: string): string => unsigned(text.length) + text;
const section = (id: number, items: readonly Bytes[]): string => bytes(id) + sized(list(items));
const typeOf = (signature: Signature): Bytes => [
  TYPE.function,
  signature.map((all) => list(all.map((bits) => TYPE[bits]))),
];
const imported = (name: string, kind: string): Bytes => [sized('host'), sized(name), kind];

/** All that goes before so many bytes of code. The function's own type is the first, and it follows its helpers. */
function headOf({ parameters = [], helpers = {} }: Frame, host: Host, codeBytes: number): string {
  const functions = Object.keys(helpers).map((name, at) => imported(name, FUNCTION + bytes(at + 1)));
  const shared = 'memory' in host ? imported('memory', ANY_MEMORY) : imported('table', ANY_TABLE);
  const oneFunction = list([unsigned(codeBytes)]);
  return joined([
    HEADER,
    section(SECTION.types, [typeOf([parameters, []]), ...Object.values(helpers).map(typeOf)]),
    section(SECTION.imports, [...functions, shared]),
    section(SECTION.functions, [bytes(0)]),
    section(SECTION.exports, [[sized('run'), FUNCTION, bytes(functions.length)]]),
    [bytes(SECTION.code), unsigned(oneFunction.length + codeBytes), oneFunction],
  ]);
}

export function compile(body: Code, frame: Frame, host: Host): (...args: number[]) => void {
  const { locals } = frame;
  const code = finished([list(locals ? [unsigned(locals.count) + TYPE[locals.bits]] : []), body]);
  const head = headOf(frame, host, code.length);
  const module = new Uint8Array(head.length + code.length);
  for (let at = 0; at < head.length; at++) module[at] = head.charCodeAt(at);
  module.set(code, head.length);
  return new WebAssembly.Instance(new WebAssembly.Module(module), { host }).exports.run as () => void;
}
