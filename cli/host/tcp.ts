// Dialling and listening, with plain words for what goes wrong.

import type { Server, Socket } from 'node:net';
import { connect } from 'node:net';
import { InvalidArgumentError } from 'commander';
import { InputError } from '../../hardware/rig/base/input-error';
import { systemCause } from './system';

export interface Address {
  readonly host: string;
  readonly port: number;
}

export const LOOPBACK = '127.0.0.1';
export const LAST_PORT = 65535;
const DIAL_TIMEOUT_MS = 10_000;

/** A flag's `HOST:PORT`. */
export function parseAddress(text: string): Address {
  const [, host, port] = /^\[?(.+?)\]?:(\d+)$/.exec(text) ?? [];
  if (!host || Number(port) < 1 || Number(port) > LAST_PORT) throw new InvalidArgumentError('Expected HOST:PORT.');
  return { host, port: Number(port) };
}

function refusal(verb: string, { host, port }: Address, error: Error): InputError {
  const [first] = error instanceof AggregateError ? error.errors : [error];
  return new InputError(`cannot ${verb} ${host}:${port}: ${systemCause(first) ?? first.message}`);
}

export function dial(address: Address): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const socket = connect({ ...address, timeout: DIAL_TIMEOUT_MS }, () => resolve(socket.setTimeout(0)));
    socket.on('timeout', () => socket.destroy(new Error('there was no answer')));
    socket.on('error', (error) => reject(refusal('connect to', address, error)));
  });
}

/** Starts any kind of server. Gives the port, which matters if 0 was asked for. */
export function listen(server: Server, address: Address): Promise<number> {
  return new Promise((resolve, reject) => {
    server.on('error', (error) => reject(refusal('listen on', address, error)));
    server.listen(address, () => resolve((server.address() as Address & { address: string; family: string }).port));
  });
}
