// Compiles the kernels that its arguments name, each as an entry and the stem of its outputs. One process does several,
// since the compiler takes longer to warm up than to compile one. It leaves `NAME.wat` beside the module, for reading.
import asc from 'assemblyscript/asc';
import type { Transform } from 'assemblyscript/transform';
import Outliner from './kernel-outline';

const FLAGS = '--runtime stub -O3 --noAssert --uncheckedBehavior always --enable simd --use abort='.split(' ');
// The compiler fills a transform in through its class, though its types ask for an instance.
const transforms = [Outliner as unknown as Transform];

for (const args = process.argv.slice(2); args.length > 0; ) {
  const [entry, stem] = args.splice(0, 2);
  const outputs = ['--outFile', `${stem}.wasm`, '--textFile', `${stem}.wat`];
  const { error } = await asc.main([entry, ...FLAGS, ...outputs], { stderr: process.stderr, transforms });
  if (error) throw error;
}
