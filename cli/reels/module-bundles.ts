// A user's ROM module as JavaScript, through esbuild: for Node, for the page, or to be kept.
import { readFileSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, BuildOptions, Loader, Plugin } from 'esbuild';
import { InputError } from '../../hardware/rig/base/input-error';

/** The library of the build that is running, which need not be the one that is installed beside the module. */
export const OWN_LIBRARY: string = join(__dirname, 'library.js');

export interface Bundle {
  readonly code: string;
  /** The files that it was made from. */
  readonly sources: readonly string[];
}

async function bundle(name: string, options: BuildOptions): Promise<Bundle> {
  const { build } = await import('esbuild');
  try {
    const { outputFiles, metafile } = await build({
      bundle: true,
      absWorkingDir: resolve('.'),
      logLevel: 'silent',
      keepNames: true,
      ...options,
      write: false,
      metafile: true,
    });
    return { code: outputFiles[0].text, sources: Object.keys(metafile.inputs).map((path) => resolve(path)) };
  } catch (error) {
    const [first] = (error as BuildFailure).errors ?? [];
    if (!first) throw error;
    const place =
      first.location?.file.startsWith('<') === false ? `${first.location.file}:${first.location.line}` : name;
    throw new InputError(`${place}: cannot load the module: ${first.text}`);
  }
}

/** Packages stay where they are installed, and are imported by their full paths. */
function packagesInPlace(library: string): Plugin {
  const INNER = 'inner';
  return {
    name: 'packages-in-place',
    setup: (bundler) =>
      bundler.onResolve({ filter: /^[\w@]/ }, async ({ path, kind, resolveDir, pluginData }) => {
        if (pluginData === INNER || kind === 'entry-point' || kind === 'require-call') return undefined;
        if (path === 'keyreel') return { path: library, external: true };
        const found = await bundler.resolve(path, { kind, resolveDir, pluginData: INNER });
        return /[/\\]node_modules[/\\]/.test(found.path)
          ? { path: pathToFileURL(found.path).href, external: true }
          : undefined;
      }),
  };
}

const OWN_PLACE = 'keyreelSourceFile';

/** In the bundle, each file still finds itself where its source is. The line is not broken, so that none moves. */
const SOURCES_IN_PLACE: Plugin = {
  name: 'sources-in-place',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.[cm]?[jt]sx?$/ }, ({ path }) => {
      const source = readFileSync(path, 'utf8').replace(/^\ufeff?(#!.*)?/, '');
      if (!/import\.meta|__dirname|__filename/.test(source)) return undefined;
      const place = JSON.stringify({ url: pathToFileURL(path).href, filename: path, dirname: dirname(path) });
      return {
        contents: `const ${OWN_PLACE} = ${place}; ${source}`,
        loader: extname(path).replace(/^\.[cm]?/, '') as Loader,
      };
    }),
};

/** An ES module that can be put anywhere. `library` is what it imports for `keyreel`. Its source map has full paths. */
export function bundleForNode(path: string, library: string = pathToFileURL(OWN_LIBRARY).href): Promise<Bundle> {
  const source = resolve(path);
  return bundle(path, {
    entryPoints: [source],
    format: 'esm',
    platform: 'node',
    target: 'node20',
    sourcemap: 'inline',
    sourceRoot: `${pathToFileURL(resolve('.')).href}/`,
    define: { 'import.meta': OWN_PLACE, __dirname: `${OWN_PLACE}.dirname`, __filename: `${OWN_PLACE}.filename` },
    // For helpers in CommonJS.
    banner: {
      js: `import { createRequire as keyreelRequire } from 'node:module'; const require = keyreelRequire(${JSON.stringify(source)});`,
    },
    plugins: [packagesInPlace(library), SOURCES_IN_PLACE],
  });
}

/** A script that gives the page these ROMs. */
export function bundleForPage(paths: readonly string[]): Promise<Bundle> {
  const imports = paths.map((path, at) => `import rom${at} from ${JSON.stringify(resolve(path))};`);
  const contents = `${imports.join('')} globalThis.keyreelRoms = [${paths.map((_, at) => `rom${at}`).join()}];`;
  return bundle(paths.join(', '), {
    stdin: { contents, resolveDir: '.' },
    format: 'iife',
    target: 'es2022',
    alias: { keyreel: OWN_LIBRARY },
  });
}
