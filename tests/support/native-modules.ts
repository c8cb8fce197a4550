// Has tests import the source as plain ES modules, which are built before each run. Under vitest's own loader every use of
// an import goes through a getter, and the emulators' tests take a third longer.
import { readdirSync, rmSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { build } from 'esbuild';

const FOLDER = '.build/modules';
/** AssemblyScript, but for the terms that it shares; and what runs as soon as it is loaded. */
const NO_MODULE = /\/kernel\/(?!(.*\/)?terms\.ts)|^cli\/(build\/|keyreel|commands\/main)|\.(prepared|preload)\.ts/;

export function nativeModules() {
  const sources = ['cli', 'bench', 'roms', 'engines', 'hardware']
    .flatMap((top) => readdirSync(top, { recursive: true }).map((name) => `${top}/${name}`.replaceAll('\\', '/')))
    .filter((path) => path.endsWith('.ts') && !NO_MODULE.test(path));
  return {
    name: 'native-modules',
    enforce: 'pre',
    config: () => ({ test: { server: { deps: { external: [/\/\.build\//] } } } }),
    async buildStart() {
      rmSync(FOLDER, { recursive: true, force: true });
      // With splitting, a module that several others import is still there only once.
      const options = { bundle: true, splitting: true, format: 'esm', platform: 'node', packages: 'external' };
      await build({
        ...options,
        entryPoints: sources,
        outbase: '.',
        outdir: FOLDER,
        sourcemap: true,
        define: { __dirname: JSON.stringify(resolve('dist')) },
        loader: { '.txt': 'text', '.css': 'text' },
      });
    },
    resolveId(id, importer) {
      if (!importer || !id.startsWith('.')) return undefined;
      const path = relative('.', resolve(dirname(importer), id)).replaceAll('\\', '/');
      return sources.includes(`${path}.ts`) ? resolve(FOLDER, `${path}.js`) : undefined;
    },
  };
}
