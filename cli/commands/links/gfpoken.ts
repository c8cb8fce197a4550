// The socket of a game for two. The game itself says when to call and when to hang up.

import { lookup } from 'node:dns/promises';
import { Option } from 'commander';
import { CALL, CONNECTED, DEFAULT_PORT, HANG_UP } from '../../../engines/gfpoken/network/messages';
import type { Role } from '../../../engines/gfpoken/network/network-game';
import { InputError, refuse } from '../../../hardware/rig/base/input-error';
import type { Input } from '../../../hardware/rig/contract/machine';
import type { Program } from '../../../hardware/rig/contract/rom';
import type { GfpokenProgram } from '../../../roms/gfpoken/program';
import { systemCause } from '../../host/system';
import { type Address, LAST_PORT, LOOPBACK } from '../../host/tcp';
import type { Link, LinkProvider } from '../../links/link';
import { TcpLink } from '../../links/tcp-link';
import { integerFlag } from '../flags/common';

interface LinkFlags {
  readonly link?: Role | 'auto' | 'none';
  readonly peer?: string;
  readonly port?: number;
  readonly host?: string;
}

const RETRY_MS = 1000;

/** Makes one connection for each game, always in the same role. */
class GfpokenLink implements Link {
  readonly settings: Readonly<Record<string, string>>;
  private line?: TcpLink;
  private isWanted = true;
  private isNew = false;
  /** Hanging up and calling again, one after the other. */
  private work: Promise<void> = Promise.resolve();
  private retry?: NodeJS.Timeout;
  private trouble = '';

  /** `welcome` has the addresses that a server accepts, if it is choosy. */
  constructor(
    private readonly role: Role,
    private readonly address: Address,
    private readonly welcome?: readonly string[],
  ) {
    this.settings = { link: role };
  }

  async connect(): Promise<GfpokenLink> {
    const line = new TcpLink(this.settings);
    if (this.role === 'client') await line.dial(this.address);
    else await line.listen(this.address, ({ remoteAddress = '' }) => this.admit(remoteAddress.replace(/^::ffff:/, '')));
    this.line = line;
    this.isNew ||= this.role === 'client';
    this.trouble = '';
    return this;
  }

  poll(): Input[] {
    if (!this.isWanted) return [];
    if (!this.isNew) return this.line?.poll() ?? [];
    this.isNew = false;
    return [{ kind: 'receive', bytes: CONNECTED }];
  }

  transmit(bytes: string): void {
    for (const part of bytes.split(new RegExp(`([${CALL}${HANG_UP}])`))) {
      if (part === HANG_UP) this.hangUp();
      else if (part === CALL && !this.isWanted) this.call();
      else if (part !== CALL && part !== '') this.line?.transmit(part);
    }
  }

  status(): string {
    return this.trouble || (this.line?.status() ?? 'not connected');
  }

  close(program: Program): Promise<void> {
    this.transmit((program as GfpokenProgram).bytesOwedAtExit());
    this.hangUp();
    return this.work;
  }

  private admit(address: string): boolean {
    const isWelcome = this.welcome?.includes(address) ?? true;
    this.isNew ||= isWelcome;
    this.trouble = isWelcome ? '' : `waiting; turned away ${address}`;
    return isWelcome;
  }

  /** The other player may take a while to be ready for another game, so a failure is tried again. */
  private call(): void {
    this.isWanted = true;
    this.work = this.work.then(async () => {
      try {
        if (this.isWanted && !this.line) await this.connect();
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.trouble = `${error.message}; trying again`;
        if (this.isWanted) this.retry = setTimeout(() => this.call(), RETRY_MS);
      }
    });
  }

  private hangUp(): void {
    this.isWanted = false;
    clearTimeout(this.retry);
    this.work = this.work.then(() => {
      const { line } = this;
      this.line = undefined;
      this.isNew = false;
      this.trouble = '';
      return line?.close();
    });
  }
}

async function addressesOf(peer: string): Promise<string[]> {
  const found = await lookup(peer, { all: true }).catch((error) =>
    refuse(`--peer: cannot find ${peer}: ${systemCause(error) ?? error.code}`),
  );
  return found.map(({ address }) => address);
}

async function open({ link = 'none', peer, port, host }: LinkFlags): Promise<Link | undefined> {
  if (link === 'none') {
    if ((peer ?? port ?? host) !== undefined) refuse('--peer, --port and --host need --link auto, client or server');
    return undefined;
  }
  const at = (name = LOOPBACK): Address => ({ host: name, port: port ?? DEFAULT_PORT });
  const serve = async (): Promise<Link> =>
    new GfpokenLink('server', at(host), peer === undefined ? undefined : await addressesOf(peer)).connect();
  if (link === 'server') return serve();
  const dialled = new GfpokenLink('client', at(peer)).connect();
  return link === 'auto' ? dialled.catch(serve) : dialled;
}

export const gfpokenLink: LinkProvider = {
  rom: 'gfpoken',
  flags: () => [
    new Option(
      '--link <role>',
      'play a game for two; auto tries to be the client, and failing that is the server',
    ).choices(['none', 'auto', 'client', 'server']),
    new Option('--peer <address>', `the server to connect to (default ${LOOPBACK}), or the only client to accept`),
    new Option('--port <number>', `the server's port (default ${DEFAULT_PORT})`).argParser(integerFlag(0, LAST_PORT)),
    new Option('--host <address>', `the address to listen on (default ${LOOPBACK})`),
  ],
  open,
};
