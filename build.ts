// Builds everything in dist/: compiles each kernel, then bundles the command line around them.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type BuildOptions, build, type Metafile } from 'esbuild';

const KERNELS = '.build/kernels';
const KERNEL_SUFFIX = '.entry.ts';
const KERNEL_FLAGS = '--runtime stub -O3 --noAssert --uncheckedBehavior always --enable simd --use abort='.split(' ');

const COMMON: BuildOptions = {
  bundle: true,
  minify: true,
  metafile: true,
  loader: { '.sok': 'text', '.txt': 'text' },
  logLevel: 'warning',
};

function filesEndingIn(suffix: string, ...folders: string[]): string[] {
  return folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith(suffix))
      .map((path) => join(folder, path)),
  );
}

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
  return ['build.ts', ...Object.keys(metafile.inputs)].some(
    (path) => statSync(path).mtimeMs > statSync(output).mtimeMs,
  );
}

/** Turns `NAME.entry.ts` into the module `#kernels/NAME`, and leaves `NAME.wat` beside it for reading. */
async function compileKernel(entry: string): Promise<void> {
  const stem = join(KERNELS, basename(entry, KERNEL_SUFFIX));
  if (!(await isStale(entry, `${stem}.js`))) return;
  const outputs = ['--outFile', `${stem}.wasm`, '--textFile', `${stem}.wat`];
  execFileSync(process.execPath, ['node_modules/assemblyscript/bin/asc.js', entry, ...KERNEL_FLAGS, ...outputs], {
    stdio: 'inherit',
  });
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

mkdirSync(KERNELS, { recursive: true });
for (const entry of filesEndingIn(KERNEL_SUFFIX, 'hardware', 'engines', 'roms')) await compileKernel(entry);

const workers = filesEndingIn('.worker.ts', 'cli').map((path) => ({ in: path, out: basename(path, '.ts') }));
const bundles = await Promise.all([
  // CommonJS, because Node starts it several milliseconds sooner than a module.
  build({
    ...COMMON,
    entryPoints: [{ in: 'cli/main.ts', out: 'keyreel' }, ...workers],
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    platform: 'node',
    target: 'node20',
    external: ['tinypool'],
  }),
]);
writeLicences(bundles.flatMap((bundle) => bundle.metafile ?? []));
