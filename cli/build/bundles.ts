// The command line, the library, the matchers and the page. Only the page is minified, so that stack traces can be read.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { type BuildOptions, build, type Metafile, type Plugin } from 'esbuild';
import { dependencies } from '../../package.json';
import { filesEndingIn } from './tools';

/** `import text from './file?raw'`. */
const RAW_TEXT: Plugin = {
  name: 'raw-text',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.(txt|css)$/ }, ({ path, suffix }) =>
      suffix === '?raw' ? { contents: readFileSync(path), loader: 'text' } : undefined,
    ),
};

const COMMON: BuildOptions = { bundle: true, metafile: true, outdir: 'dist', plugins: [RAW_TEXT], logLevel: 'warning' };
const FOR_NODE: BuildOptions = {
  ...COMMON,
  platform: 'node',
  target: 'node20',
  external: ['vitest', ...Object.keys(dependencies)],
};

/** Bundled CommonJS packages expect these. */
const COMMONJS_NAMES = `import { createRequire as requireFrom } from 'node:module';
const require = requireFrom(import.meta.url), __filename = import.meta.filename;`;

export async function bundleAll(): Promise<Metafile[]> {
  const programs = [
    'cli/keyreel.ts',
    'cli/commands/main.ts',
    ...['.worker.ts', '.preload.ts'].flatMap((ending) => filesEndingIn(ending, ['cli'])),
  ];
  const bundles = await Promise.all([
    build({
      ...FOR_NODE,
      entryPoints: programs.map((path) => ({ in: path, out: basename(path, '.ts') })),
      outExtension: { '.js': '.cjs' },
    }),
    build({
      ...FOR_NODE,
      entryPoints: { vitest: 'cli/vitest/matchers.ts' },
      format: 'esm',
      banner: { js: COMMONJS_NAMES },
    }),
    build({ ...COMMON, entryPoints: ['roms/library.ts'], format: 'esm', target: 'es2022' }),
    build({
      ...COMMON,
      entryPoints: ['cli/web/index.html', 'cli/web/style.css', 'cli/web/page.ts'],
      outdir: 'dist/web',
      loader: { '.html': 'copy' },
      target: 'es2022',
      minify: true,
    }),
  ]);
  return bundles.flatMap((bundle) => bundle.metafile ?? []);
}
