import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

/** A file with a case of JSON on each line, which may be gzipped. */
export function casesIn(path) {
  const bytes = readFileSync(path);
  const lines = (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().split('\n');
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}
