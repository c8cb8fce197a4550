// A user's ROM module as JavaScript, through esbuild: for Node, for the page, or to be kept.
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, BuildOptions, Plugin } from 'esbuild';
import { InputError } from '../../hardware/rig/input-error';

/** The library of the build that is running, which need not be the one that is installed beside the module. */
export const OWN_LIBRARY: string = join(__dirname, 'library.js');

async function bundle(name: string, options: BuildOptions): Promise<string> {
  const { build } = await import('esbuild');
  try {
    const { outputFiles } = await build({
      bundle: true,
      logLevel: 'silent',
      keepNames: true,
      ...options,
      write: false,
    });
    return outputFiles[0].text;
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

/** An ES module that can be put anywhere. `library` is what it imports for `keyreel`. Its source map has full paths. */
export function bundleForNode(path: string, library: string = pathToFileURL(OWN_LIBRARY).href): Promise<string> {
  const source = resolve(path);
  return bundle(path, {
    entryPoints: [source],
    format: 'esm',
    platform: 'node',
    target: 'node20',
    sourcemap: 'inline',
    sourceRoot: `${pathToFileURL(resolve('.')).href}/`,
    define: { 'import.meta.url': JSON.stringify(pathToFileURL(source).href) },
    plugins: [packagesInPlace(library)],
  });
}

/** A script that gives the page these ROMs. */
export function bundleForPage(paths: readonly string[]): Promise<string> {
  const imports = paths.map((path, at) => `import rom${at} from ${JSON.stringify(resolve(path))};`);
  const contents = `${imports.join('')} globalThis.keyreelRoms = [${paths.map((_, at) => `rom${at}`).join()}];`;
  return bundle(paths.join(', '), {
    stdin: { contents, resolveDir: '.' },
    format: 'iife',
    target: 'es2022',
    alias: { keyreel: OWN_LIBRARY },
  });
}
