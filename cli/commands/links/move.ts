// The serial cable, as a TCP connection to a Kermit host.

import { Option } from 'commander';
import { type Address, LAST_PORT, LOOPBACK, parseAddress } from '../../host/tcp';
import { KermitLink } from '../../links/kermit-link';
import type { LinkProvider } from '../../links/link';
import { integerFlag } from '../flags/common';

export const moveLink: LinkProvider = {
  rom: 'move',
  flags: () => [
    new Option('--kermit <host:port>', 'fetch levels from this Kermit server')
      .argParser(parseAddress)
      .conflicts('kermitListen'),
    new Option('--kermit-listen <port>', 'wait for a Kermit server to connect').argParser(integerFlag(0, LAST_PORT)),
    new Option('--host <address>', 'the address to listen on').default(LOOPBACK),
  ],
  open: async (flags) => {
    const { kermit, kermitListen: port, host } = flags as { kermit?: Address; kermitListen?: number; host: string };
    const link = new KermitLink({ serial: 'cable' });
    if (kermit) await link.dial(kermit);
    else if (port !== undefined) await link.listen({ host, port });
    else return undefined;
    return link;
  },
};
