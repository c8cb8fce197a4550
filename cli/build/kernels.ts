// Turns each `NAME.entry.ts` into the module `#kernels/NAME`: the one loader, typed from the kernel's own exports.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import type { KernelOutline } from './kernel-outline';
import { filesEndingIn, PORTABLE_FOLDERS, runTool } from './tools';

const FOLDER = '.build/kernels';
const SUFFIX = '.entry.ts';
const COMPILER = 'cli/build/kernel-compiler.ts';
const COMPILER_SCRIPT = '.build/kernel-compiler.mjs';
const TOOLS: readonly string[] = ['cli/build/kernels.ts', 'cli/build/kernel-outline.ts', COMPILER];

const stemOf = (entry: string): string => join(FOLDER, basename(entry, SUFFIX));

/** esbuild only follows the kernel's imports here, to say which files it is made of. */
async function isStale(entry: string): Promise<boolean> {
  const output = `${stemOf(entry)}.js`;
  if (!existsSync(output)) return true;
  const { metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    format: 'esm',
    write: false,
    metafile: true,
    logLevel: 'error',
    tsconfigRaw: { compilerOptions: { experimentalDecorators: true, verbatimModuleSyntax: true } },
  });
  const inputs = [...TOOLS, ...Object.keys(metafile.inputs)].filter(existsSync);
  return inputs.some((path) => statSync(path).mtimeMs > statSync(output).mtimeMs);
}

function loaderSource(base64: string, { records }: KernelOutline): string {
  return `import { fromBase64 } from '@exodus/bytes/base64.js';
let compiled;
export const RECORDS = ${JSON.stringify(records)};
export default function instantiate(imports) {
  compiled ??= new WebAssembly.Module(fromBase64('${base64}'));
  return new WebAssembly.Instance(compiled, imports && new Proxy({}, { get: () => imports })).exports;
}
`;
}

function loaderTypes({ exports, imports, records }: KernelOutline): string {
  const layouts = Object.entries(records).map(
    ([name, fields]) => `readonly ${name}: readonly ${JSON.stringify(fields)};`,
  );
  return `export interface Kernel {
  readonly memory: WebAssembly.Memory;
  ${exports.join('\n  ')}
}
export interface Imports {
  ${imports.join('\n  ')}
}
/** The fields of each record of 32-bit words that an exported function gives the address of, in order. */
export const RECORDS: { ${layouts.join(' ')} };
/** A new instance. The module is compiled on the first call, and then shared. */
export default function instantiate(${imports.length > 0 ? 'imports: Imports' : ''}): Kernel;
`;
}

function writeLoader(stem: string): void {
  const outline: KernelOutline = JSON.parse(readFileSync(`${stem}.json`, 'utf8'));
  writeFileSync(`${stem}.d.ts`, loaderTypes(outline));
  writeFileSync(`${stem}.js`, loaderSource(readFileSync(`${stem}.wasm`, 'base64'), outline));
}

export async function compileKernels(): Promise<void> {
  mkdirSync(FOLDER, { recursive: true });
  const stale: string[] = [];
  for (const entry of filesEndingIn(SUFFIX, PORTABLE_FOLDERS)) if (await isStale(entry)) stale.push(entry);
  if (stale.length === 0) return;
  await build({
    entryPoints: [COMPILER],
    outfile: COMPILER_SCRIPT,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
  await runTool(COMPILER_SCRIPT, ...stale.flatMap((entry) => [entry, stemOf(entry)]));
  for (const entry of stale) writeLoader(stemOf(entry));
}
