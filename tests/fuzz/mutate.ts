// Damages real files in the ways that disks, editors and people do. A file is a string of bytes.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededPick } from '../../engines/random';
import { InputError, locate } from '../../hardware/rig/base/input-error';
import { ROOT } from '../support/needs';

const ROUNDS = 60;
const SOAK_SECONDS = Number(process.env.KEYREEL_FUZZ_SECONDS ?? 0);
const SEED = Number(process.env.KEYREEL_FUZZ_SEED ?? 1);
/** In a long run, an input that takes this much processor time counts as a hang. */
const HANG_MICROSECONDS = 5e6;

const NUMBERS = '0 -1 1 2 16 20 21 255 256 65536 2147483647 2147483648 4294967296 99999999999 1e309 0.5'.split(' ');
const SCRAPS = [
  ...'\0\x1a\x1b\x7f\x80\xff\r\n\t "\'\\#$@*.+|()[]{}<>&;:,='.split(''),
  ...'null true [] {} "" __proto__ constructor toString \xef\xbb\xbf \xff\xfe \xed\xa0\x80'.split(' '),
];

function replaceMatch(file, pattern, pick, replacement) {
  const matches = [...file.matchAll(pattern)];
  if (matches.length === 0) return file;
  const { index, 0: found } = matches[pick(matches.length)];
  return file.slice(0, index) + replacement(found) + file.slice(index + found.length);
}

function mutateOnce(file, other, pick) {
  const oneOf = (items) => items[pick(items.length)] ?? '';
  // Headers hold most of the decisions, so the start is hit more often.
  const at = pick(pick(3) === 0 ? 48 : file.length + 1);
  const splice = (count, text) => file.slice(0, at) + text + file.slice(at + count);
  const from = pick(other.length + 1);
  return oneOf([
    () => splice(1, String.fromCharCode(pick(256))),
    () => splice(1, String.fromCharCode(file.charCodeAt(at) ^ (1 << pick(8)))),
    () => splice(4, oneOf(['\0\0\0\0', '\xff\xff\xff\xff', '\xff\xff\xff\x7f'])),
    () => splice(pick(2), oneOf(SCRAPS)),
    () => splice(1 << pick(8), ''),
    () => splice(0, other.slice(from, from + (1 << pick(9)))),
    () => splice(0, file.slice(at, at + 1 + pick(4)).repeat(1 << pick(13))),
    () => file.slice(0, at),
    () => replaceMatch(file, /\d+/g, pick, () => oneOf(NUMBERS)),
    () => replaceMatch(file, /\d+/g, pick, (number) => Number(number) + pick(3) - 1),
    () => replaceMatch(file, /\w+/g, pick, () => oneOf(pick(2) ? SCRAPS : (other.match(/\w+/g) ?? []))),
    () => replaceMatch(file, /.*\n/g, pick, (line) => line.repeat(pick(3))),
  ])();
}

function keep(name, file) {
  const folder = join(ROOT, 'out/fuzz');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name.replace(/\W+/g, '-')), file, 'latin1');
  return folder;
}

/** `use` must take each original, and must take each mutant or refuse it with a short message. */
export async function fuzz(name, originals, use) {
  const files = originals.map((file) => Buffer.from(file).toString('latin1'));
  for (const file of files) await use(Buffer.from(file, 'latin1'));
  const pick = seededPick(SEED);
  const end = Date.now() + 1000 * SOAK_SECONDS;
  let [rounds, refused] = [0, 0];
  for (; rounds < ROUNDS || Date.now() < end; rounds++) {
    let file = files[pick(files.length)];
    for (let left = 1 + pick(3); left > 0; left--) file = mutateOnce(file, files[pick(files.length)], pick);
    const began = process.cpuUsage();
    try {
      await use(Buffer.from(file, 'latin1'));
    } catch (error) {
      const refusal = locate(error, 'file');
      if (!(refusal instanceof InputError && refusal.message.length < 1000))
        throw new Error(`round ${rounds} is no clear refusal; its input is in ${keep(name, file)}`, { cause: error });
      refused++;
    }
    if (SOAK_SECONDS > 0 && process.cpuUsage(began).user > HANG_MICROSECONDS)
      throw new Error(`a hang, kept in ${keep(name, file)}`);
  }
  if (SOAK_SECONDS > 0) console.log(`${name}: ${rounds} inputs, ${refused} refused`);
}
