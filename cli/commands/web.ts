import { createServer, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { parseImage } from '../../hardware/hp48sx/image';
import { InputError, inFile } from '../../hardware/rig/base/input-error';
import { decodeText } from '../../hardware/rig/base/text';
import type { Rom } from '../../hardware/rig/contract/rom';
import { FIRMWARE_VARIABLE } from '../../roms/hp48/options';
import type { Context } from '../host/context';
import { STANDARD_STREAM } from '../host/paths';
import { type Claim, checkClaim, writeFile } from '../host/safe-write';
import { LAST_PORT, LOOPBACK, listen } from '../host/tcp';
import { bundleForPage } from '../reels/module-bundles';
import type { ReelFlags } from '../reels/reels';
import { loadRoms, modulesOf } from '../reels/rom-modules';
import { servedReelOf } from '../reels/served-reel';
import { FIRMWARE_PATH, type Preamble, REEL_PATH } from '../web/served';
import { addCommand, allowFlag, integerFlag, romModuleFlag } from './flags/common';

const PAGE_FILES: Readonly<Record<string, string>> = {
  'index.html': 'text/html',
  'style.css': 'text/css',
  'page.js': 'text/javascript',
};
/** The first line of each of the page's files, by which `--out` knows that it may replace them. */
function markOf(name: string): string {
  return name.endsWith('.html') ? '<!-- written by keyreel web -->\n' : '/* written by keyreel web */\n';
}

function claimOn(name: string): Claim {
  const isOurs = (old: Uint8Array): boolean => decodeText(old).startsWith(markOf(name).trimEnd());
  return { as: 'own', what: "marked as a file of keyreel's page", isOurs };
}

const USUAL_PORT = 4848;
const STATUS = { forbidden: 403, notFound: 404, unprocessable: 422 };
const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)(:\d+)?$/i;

interface WebFlags extends ReelFlags {
  readonly out?: string;
  readonly host: string;
  readonly port: number;
  readonly romModule?: string[];
}

async function pageWith(context: Context, roms: readonly Rom[], flags: Preamble): Promise<Map<string, Uint8Array>> {
  const modules = modulesOf(context, roms);
  const ownRoms = modules.length > 0 ? (await bundleForPage(modules)).code : '';
  const preamble = `${ownRoms}Object.assign(globalThis, ${JSON.stringify(flags)});\n`;
  const bytesOf = (name: string): Uint8Array =>
    Buffer.concat([
      Buffer.from(markOf(name) + (name === 'page.js' ? preamble : '')),
      context.inputs.read(join(__dirname, 'web', name)),
    ]);
  return new Map(Object.keys(PAGE_FILES).map((name) => [name, bytesOf(name)]));
}

function send(response: ServerResponse, type: string, body: string | Uint8Array): void {
  response.setHeader('Content-Type', `${type}; charset=utf-8`).setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('Cross-Origin-Resource-Policy', 'same-origin').end(body);
}

/** A bad image need not keep the games from being served. */
function firmwareToServe(context: Context): Uint8Array | undefined {
  const path = process.env[FIRMWARE_VARIABLE];
  try {
    return path ? inFile(path, () => parseImage(context.inputs.read(path))).bytes : undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    context.output.warnOfMistake(`${FIRMWARE_VARIABLE}: ${error.message}`);
    return undefined;
  }
}

/** The reel is read again for each visit, so that a reload shows what is on disk. */
function sendReel(
  context: Context,
  response: ServerResponse,
  path: string,
  roms: readonly Rom[],
  flags: ReelFlags,
): void {
  try {
    send(response, 'application/json', JSON.stringify(servedReelOf(context, path, roms, flags)));
  } catch (error) {
    response.statusCode = STATUS.unprocessable;
    send(response, 'text/plain', (error as Error).message);
  }
}

async function web(
  context: Context,
  reel: string | undefined,
  { out, host, port, romModule, allow }: WebFlags,
): Promise<void> {
  const isLocal = LOOPBACK_HOST.test(host);
  if (reel && (out || !isLocal))
    throw new InputError(`a reel's files are served to this computer alone; leave out ${out ? '--out' : '--host'}`);
  if (reel === STANDARD_STREAM) throw new InputError('the page needs a reel in a file, and not on standard input');
  const roms = await loadRoms(context, romModule);
  if (reel) servedReelOf(context, reel, roms, { allow });
  const firmware = isLocal && !out ? firmwareToServe(context) : undefined;
  const page = await pageWith(context, roms, {
    keyreelHasReel: reel !== undefined,
    keyreelHasFirmware: firmware !== undefined,
  });
  if (out) {
    for (const name of page.keys()) checkClaim(context, join(out, name), claimOn(name));
    for (const [name, bytes] of page) writeFile(context, join(out, name), bytes, claimOn(name));
    context.output.print(`wrote ${join(out, 'index.html')}`);
    return;
  }

  const server = createServer(({ url = '', headers }, response) => {
    const name = url.replace(/^\/|\?.*/g, '') || 'index.html';
    const file = page.get(name);
    // Another site can point its own name at this computer, but cannot make a browser send another name.
    if (isLocal && !LOOPBACK_HOST.test(headers.host ?? '')) response.writeHead(STATUS.forbidden).end();
    else if (file) send(response, PAGE_FILES[name], file);
    else if (reel && name === REEL_PATH) sendReel(context, response, reel, roms, { allow });
    else if (firmware && name === FIRMWARE_PATH) send(response, 'application/octet-stream', firmware);
    else response.writeHead(STATUS.notFound).end();
  });
  const bound = await listen(server, { host, port });
  context.output.print(`keyreel is at http://${host.includes(':') ? `[${host}]` : host}:${bound}/ (Ctrl-C stops it)`);
}

export function addWeb(context: Context, program: Command): void {
  addCommand(program, 'web', 'serve the browser player, or write it out for a static host', 'web tests/level-1.reel')
    .argument('[reel]', 'a reel to open, with its files, at its first failure')
    .addOption(allowFlag())
    .addOption(romModuleFlag())
    .option('--port <number>', 'the port, or 0 for any free one', integerFlag(0, LAST_PORT), USUAL_PORT)
    .option('--host <address>', 'the address to listen on', LOOPBACK)
    .addOption(new Option('--out <folder>', 'write the page here instead of serving it').conflicts(['port', 'host']))
    .action((reel, flags) => web(context, reel, flags));
}
