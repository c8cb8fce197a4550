// Builds everything in dist/: compiles each kernel, then bundles the command line, the library and the page around them.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { type BuildOptions, build, type Metafile, type Plugin } from 'esbuild';
import { parseCollection } from './engines/move/collection';
import { parseSheet } from './hardware/pc/fonts/font';
import { cutGlyphs, LARGE, SMALL } from './roms/gfpoken/glyphs';

const KERNELS = '.build/kernels';
const PREPARED = '.build/prepared';
const TYPES = '.build/types';
const KERNEL_SUFFIX = '.entry.ts';
const KERNEL_FLAGS = '--runtime stub -O3 --noAssert --uncheckedBehavior always --enable simd --use abort='.split(' ');

/** `import text from './file?raw'`, as the test runner has it too. */
const RAW_TEXT: Plugin = {
  name: 'raw-text',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.(txt|css)$/ }, ({ path, suffix }) =>
      suffix === '?raw' ? { contents: readFileSync(path), loader: 'text' } : undefined,
    ),
};

const IMPORTER_APART: Plugin = {
  name: 'importer-apart',
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/import-module$/ }, () => ({ path: './import-module.cjs', external: true })),
};

/** Commander loads this for subcommands that are programs of their own. We have none, and it is slow to load. */
const NO_CHILD_PROCESS: Plugin = {
  name: 'no-child-process',
  setup: (bundler) => {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes('commander') ? { path, namespace: 'empty' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '' }));
  },
};

const COMMON: BuildOptions = {
  bundle: true,
  minify: true,
  metafile: true,
  plugins: [RAW_TEXT],
  logLevel: 'warning',
};

/** CommonJS, because Node starts it several milliseconds sooner than a module. */
const COMMAND_LINE: BuildOptions = {
  ...COMMON,
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  platform: 'node',
  target: 'node20',
};

function filesEndingIn(suffix: string, ...folders: string[]): string[] {
  return folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith(suffix))
      .map((path) => join(folder, path)),
  );
}

/** A tool's output is shown only if it fails, since `npm pack` prints its result among ours. */
async function runTool(script: string, ...args: string[]): Promise<void> {
  await promisify(execFile)(process.execPath, [script, ...args]).catch(({ stdout, stderr }) => {
    throw new Error(`${basename(script)} ${args[0]} failed\n${stdout}${stderr}`);
  });
}

/** esbuild only follows the kernel's imports here, to say which files it is made of. */
async function isStale(entry: string, output: string): Promise<boolean> {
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
  const inputs = ['build.ts', ...Object.keys(metafile.inputs)].filter(existsSync);
  return inputs.some((path) => statSync(path).mtimeMs > statSync(output).mtimeMs);
}

/** Turns `NAME.entry.ts` into the module `#kernels/NAME`, and leaves `NAME.wat` beside it for reading. */
async function compileKernel(entry: string): Promise<void> {
  const stem = join(KERNELS, basename(entry, KERNEL_SUFFIX));
  if (!(await isStale(entry, `${stem}.js`))) return;
  const outputs = ['--outFile', `${stem}.wasm`, '--textFile', `${stem}.wat`];
  await runTool('node_modules/assemblyscript/bin/asc.js', entry, ...KERNEL_FLAGS, ...outputs);
  const base64 = readFileSync(`${stem}.wasm`, 'base64');
  writeFileSync(
    `${stem}.js`,
    `import { fromBase64 } from '@exodus/bytes/base64.js';
let compiled;
export default () => (compiled ??= new WebAssembly.Module(fromBase64('${base64}')));
`,
  );
}

/** The bundles hold other people's packages, whose licences ask to travel with them. */
function writeLicences(bundles: Metafile[]): void {
  const inputs = bundles.flatMap((bundle) => Object.keys(bundle.inputs));
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const notices = [...folders].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(folder, name), 'utf8')}`),
  );
  writeFileSync('dist/LICENSES.txt', notices.join('\n\n'));
}

/** Node's own resolution wants an ending on every relative import, which the source leaves out. */
async function writeTypes(): Promise<void> {
  await runTool('node_modules/typescript/bin/tsc', '-p', 'tsconfig.library.json');
  const pending = new Set([`${TYPES}/roms/library.d.ts`, `${TYPES}/cli/vitest.d.ts`]);
  for (const path of pending) {
    const text = readFileSync(path, 'utf8').replace(/(from |import\()(['"])(\.[^'"]+)\2/g, (_, lead, quote, target) => {
      pending.add(join(dirname(path), `${target}.d.ts`));
      return `${lead}${quote}${target}.js${quote}`;
    });
    const shipped = join('dist/types', relative(TYPES, path));
    mkdirSync(dirname(shipped), { recursive: true });
    writeFileSync(shipped, text);
  }
}

/** Writes the module `#prepared/NAME`, for data that would take longer to work out at each start than most replays. */
function prepare(name: string, data: unknown): void {
  const source = `export default () => JSON.parse(${JSON.stringify(JSON.stringify(data))});\n`;
  writeFileSync(join(PREPARED, `${name}.js`), source);
}

for (const folder of [KERNELS, PREPARED]) mkdirSync(folder, { recursive: true });
prepare('levels', parseCollection(readFileSync('levels/move.sok', 'utf8')));
prepare('font', [...parseSheet(readFileSync('hardware/pc/fonts/cp437-8x16.txt', 'utf8'))]);
for (const scale of [SMALL, LARGE]) prepare(`${scale.name}-glyphs`, cutGlyphs(scale));
await Promise.all(filesEndingIn(KERNEL_SUFFIX, 'hardware', 'engines', 'roms').map(compileKernel));

const workers = filesEndingIn('.worker.ts', 'cli').map((path) => ({ in: path, out: basename(path, '.ts') }));
const bundles = await Promise.all([
  build({ ...COMMAND_LINE, entryPoints: ['cli/keyreel.ts', 'cli/import-module.ts'] }),
  build({ ...COMMAND_LINE, entryPoints: ['cli/warm-up.ts'], outdir: '.build' }),
  build({
    ...COMMAND_LINE,
    entryPoints: [{ in: 'cli/main.ts', out: 'main' }, ...workers],
    plugins: [RAW_TEXT, IMPORTER_APART, NO_CHILD_PROCESS],
    supported: { 'dynamic-import': false },
  }),
  build({
    ...COMMON,
    entryPoints: ['roms/library.ts'],
    outdir: 'dist',
    format: 'esm',
    target: 'es2022',
    keepNames: true,
  }),
  build({
    ...COMMON,
    entryPoints: ['cli/vitest.ts'],
    outdir: 'dist',
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: ['vitest'],
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  }),
  build({
    ...COMMON,
    entryPoints: ['cli/web/index.html', 'cli/web/style.css', 'cli/web/page.ts'],
    outdir: 'dist/web',
    loader: { '.html': 'copy' },
    target: 'es2022',
  }),
]);
const metafiles = bundles.flatMap((bundle) => bundle.metafile ?? []);
writeLicences(metafiles);
await runTool('.build/warm-up.cjs', 'dist');
await writeTypes();
