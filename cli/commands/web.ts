import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { readBytes, writeFile } from '../files';
import { addCommand, integerFlag } from '../flags';
import { print } from '../output';
import { LAST_PORT, LOOPBACK, listen } from '../tcp';

const PAGE_FILES: Readonly<Record<string, string>> = {
  'index.html': 'text/html',
  'style.css': 'text/css',
  'page.js': 'text/javascript',
};
const USUAL_PORT = 4848;
const NOT_FOUND = 404;

async function web({ out, host, port }: { out?: string; host: string; port: number }): Promise<void> {
  const page = new Map(Object.keys(PAGE_FILES).map((name) => [name, readBytes(join(__dirname, 'web', name))]));
  if (out) {
    for (const [name, bytes] of page) writeFile(join(out, name), bytes);
    print(`wrote ${join(out, 'index.html')}`);
    return;
  }
  const { createServer } = await import('node:http');
  const server = createServer(({ url = '' }, response) => {
    const name = url.replace(/^\/|\?.*/g, '') || 'index.html';
    if (page.has(name)) response.setHeader('Content-Type', `${PAGE_FILES[name]}; charset=utf-8`).end(page.get(name));
    else response.writeHead(NOT_FOUND).end();
  });
  const bound = await listen(server, { host, port });
  print(`keyreel is at http://${host.includes(':') ? `[${host}]` : host}:${bound}/ (Ctrl-C stops it)`);
}

export function addWeb(program: Command): void {
  addCommand(program, 'web', 'serve the browser player, or write it out for a static host', 'web --port 8080')
    .option('--port <number>', 'the port, or 0 for any free one', integerFlag(0, LAST_PORT), USUAL_PORT)
    .option('--host <address>', 'the address to listen on', LOOPBACK)
    .addOption(new Option('--out <folder>', 'write the page here instead of serving it').conflicts(['port', 'host']))
    .action(web);
}
