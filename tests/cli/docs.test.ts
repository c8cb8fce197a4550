import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { inTurn, scratch } from '../support/cli';
import { examplesIn } from '../support/docs';
import { ROOT } from '../support/needs';

const IN_DOCS = readdirSync(join(ROOT, 'docs'), { recursive: true }).map((name) => `docs/${name}`);
const PAGES = ['README.md', ...IN_DOCS.filter((page) => page.endsWith('.md'))];
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');
const anchorsIn = (page) =>
  [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
const linksIn = (page) =>
  [...textOf(page).matchAll(/\]\(([^):]+)\)|src="([^"]+)"/g)].map(([, link, image]) => link ?? image);

test.each(PAGES)('every link of %s leads somewhere', (page) => {
  const isBroken = (link) => {
    const [file, anchor] = link.split('#');
    const target = file === '' ? page : join(dirname(page), file);
    return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsIn(target).includes(anchor));
  };
  expect(linksIn(page).filter(isBroken)).toEqual([]);
});

test('every example in TypeScript has a name, and is on a page whose examples are compiled', () => {
  for (const page of PAGES) {
    const named = Object.keys(examplesIn(page)).filter((name) => name.endsWith('.ts'));
    expect(textOf(page).split('```ts').length - 1, page).toBe(/library|\/pc/.test(page) ? named.length : 0);
  }
});

test.each(['README.md', 'docs/README.md'])('%s lists every page', (list) => {
  const listed = [list, ...linksIn(list).map((link) => join(dirname(list), link))];
  expect(PAGES.slice(1).filter((page) => !listed.includes(page))).toEqual([]);
});

test("the README's reel goes through the README's commands", async () => {
  const box = scratch(examplesIn('README.md'));
  const commands = [...textOf('README.md').matchAll(/^ {4}keyreel (\w+ first\.reel[^#\n]*)/gm)].map(([, words]) =>
    words.trim(),
  );
  expect(await inTurn(commands, async (words) => (await box.run(words)).status)).toEqual([0, 0, 0, 0, 0]);
  expect(['maze.png', 'last.png', 'first.gif'].filter((name) => !box.has(name))).toEqual([]);
});

test("the README's reel for DOS passes", async () => {
  expect((await scratch(examplesIn('README.md')).run('test harbour.reel')).status).toBe(0);
});

test('every source file and folder that the architecture names from the top is there', () => {
  const page = readFileSync(join(ROOT, 'docs/architecture.md'), 'utf8');
  const named = [...page.matchAll(/`((?:cli|roms|engines|hardware|tests)\/[\w./-]*)`/g)].map(([, path]) => path);
  expect(named.length).toBeGreaterThan(30);
  expect(named.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});
