import { createServer, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../hardware/rig/input-error';
import type { Rom } from '../../hardware/rig/rom';
import { decodeText } from '../../hardware/rig/text';
import { addCommand, allowFlag, integerFlag } from '../flags/common';
import { type Claim, checkClaim, writeFile } from '../host/custody';
import { readBytes } from '../host/files';
import { bundleForPage } from '../host/module-bundles';
import { print } from '../host/output';
import { STANDARD_STREAM } from '../host/paths';
import { parcelOf } from '../host/reel-parcel';
import type { ReelFlags } from '../host/reels';
import { loadRoms, modulesOf, romModuleFlag } from '../host/rom-modules';
import { LAST_PORT, LOOPBACK, listen } from '../host/tcp';
import { SERVED_PATH } from '../web/served';

const PAGE_FILES: Readonly<Record<string, string>> = {
  'index.html': 'text/html',
  'style.css': 'text/css',
  'page.js': 'text/javascript',
};
/** Each file of every release has one of these in it. */
const MARKS = /<title>keyreel<\/title>|keyreel move save|\.caps \.used/;
const PAGE: Claim = { as: 'own', what: "a file of keyreel's page", isOurs: (old) => MARKS.test(decodeText(old)) };
const USUAL_PORT = 4848;
const STATUS = { forbidden: 403, notFound: 404, unprocessable: 422 };
const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)(:\d+)?$/i;

interface WebFlags extends ReelFlags {
  readonly out?: string;
  readonly host: string;
  readonly port: number;
  readonly romModule?: string[];
}

async function pageWith(roms: readonly Rom[], hasReel: boolean): Promise<Map<string, Uint8Array>> {
  const modules = modulesOf(roms);
  const preamble =
    (modules.length > 0 ? (await bundleForPage(modules)).code : '') +
    (hasReel ? 'globalThis.keyreelHasReel = true;\n' : '');
  const bytesOf = (name: string): Uint8Array =>
    Buffer.concat([Buffer.from(name === 'page.js' ? preamble : ''), readBytes(join(__dirname, 'web', name))]);
  return new Map(Object.keys(PAGE_FILES).map((name) => [name, bytesOf(name)]));
}

function send(response: ServerResponse, type: string, body: string | Uint8Array): void {
  response.setHeader('Content-Type', `${type}; charset=utf-8`).setHeader('X-Content-Type-Options', 'nosniff').end(body);
}

/** The reel is read again for each visit, so that a reload shows what is on disk. */
function sendReel(response: ServerResponse, path: string, roms: readonly Rom[], flags: ReelFlags): void {
  try {
    send(response, 'application/json', JSON.stringify(parcelOf(path, roms, flags)));
  } catch (error) {
    response.statusCode = STATUS.unprocessable;
    send(response, 'text/plain', (error as Error).message);
  }
}

async function web(reel: string | undefined, { out, host, port, romModule, allow }: WebFlags): Promise<void> {
  const isLocal = LOOPBACK_HOST.test(host);
  if (reel && (out || !isLocal))
    throw new InputError(`a reel's files are served to this computer alone; leave out ${out ? '--out' : '--host'}`);
  if (reel === STANDARD_STREAM) throw new InputError('the page needs a reel in a file, and not on standard input');
  const roms = await loadRoms(romModule);
  if (reel) parcelOf(reel, roms, { allow });
  const page = await pageWith(roms, reel !== undefined);
  if (out) {
    for (const name of page.keys()) checkClaim(join(out, name), PAGE);
    for (const [name, bytes] of page) writeFile(join(out, name), bytes, PAGE);
    print(`wrote ${join(out, 'index.html')}`);
    return;
  }

  const server = createServer(({ url = '', headers }, response) => {
    const name = url.replace(/^\/|\?.*/g, '') || 'index.html';
    const file = page.get(name);
    // Another site can point its own name at this computer, but cannot make a browser send another name.
    if (isLocal && !LOOPBACK_HOST.test(headers.host ?? '')) response.writeHead(STATUS.forbidden).end();
    else if (file) send(response, PAGE_FILES[name], file);
    else if (reel && name === SERVED_PATH) sendReel(response, reel, roms, { allow });
    else response.writeHead(STATUS.notFound).end();
  });
  const bound = await listen(server, { host, port });
  print(`keyreel is at http://${host.includes(':') ? `[${host}]` : host}:${bound}/ (Ctrl-C stops it)`);
}

export function addWeb(program: Command): void {
  addCommand(program, 'web', 'serve the browser player, or write it out for a static host', 'web tests/level-1.reel')
    .argument('[reel]', 'a reel to open, with its files, at its first failure')
    .addOption(allowFlag())
    .addOption(romModuleFlag())
    .option('--port <number>', 'the port, or 0 for any free one', integerFlag(0, LAST_PORT), USUAL_PORT)
    .option('--host <address>', 'the address to listen on', LOOPBACK)
    .addOption(new Option('--out <folder>', 'write the page here instead of serving it').conflicts(['port', 'host']))
    .action(web);
}
