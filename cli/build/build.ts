// Builds everything in dist/. With `sources`, only the generated modules that the source imports, and their types.
import { bundleAll } from './bundles';
import { compileKernels } from './kernels';
import { writeLicences } from './licences';
import { prepareData } from './prepared';
import { writeTypes } from './types';

await Promise.all([prepareData(), compileKernels()]);
if (process.argv[2] !== 'sources') {
  const [bundles] = await Promise.all([bundleAll(), writeTypes()]);
  writeLicences(bundles);
}
