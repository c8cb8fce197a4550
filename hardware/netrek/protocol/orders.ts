// From a client's packets to the machine's commands. They pass through the reel's own parser, so that whatever a
// client can make the machine do, a recording can say.
import type { Command } from '../../rig/contract/machine';
import { CLASSES, parseCommand } from '../commands';
import { TEAMS } from '../slots';
import type { ClientPacket } from './client-packets';

/** A message's group has one of these bits. */
export const GROUPS = { slot: 2, team: 4, all: 8 } as const;
/** Marks what the client says of itself, such as its version. */
const CONFIGURATION = 0x40;
const TUBES = 8;

type Words = readonly (string | number)[];
type Packet<Is> = Extract<ClientPacket, { is: Is }>;

/** A request that a correct client can make and this server does not grant. The message is for the player. */
export class Declined extends Error {}

function commandOf(slot: number, words: Words): Command {
  try {
    return parseCommand([slot, ...words].map(String));
  } catch (error) {
    throw error instanceof SyntaxError ? new SyntaxError(`${words[0]}: ${error.message}`) : error;
  }
}

function classOf(kind: number): string {
  if (kind >= CLASSES.length) throw new Declined('There is no such class of ship.');
  return CLASSES[kind];
}

function messageWords({ group, to, text }: Packet<'message'>, team: number): Words | undefined {
  // The last of the 80 bytes belongs to the terminator, even if the client left that out.
  const line = text.slice(0, 79).trimEnd();
  if (group & CONFIGURATION || line === '') return undefined;
  if (group & GROUPS.slot) return ['tell', to, line];
  if (group & GROUPS.all) return ['all', line];
  if (group & GROUPS.team && (to === team || to === 0)) return ['team', line];
  throw new Declined('Messages go to one player, to your own team or to all.');
}

function wordsOf(packet: ClientPacket, slot: number, team: number): Words | undefined {
  switch (packet.is) {
    case 'message':
      return messageWords(packet, team);
    case 'speed':
      return [packet.is, packet.warp];
    case 'course':
    case 'phaser':
    case 'plasma':
    case 'torp':
      return [packet.is, packet.dir];
    case 'shields':
    case 'repair':
    case 'orbit':
    case 'cloak':
      return [packet.is, Math.sign(packet.isOn)];
    case 'lockplanet':
    case 'lockship':
      return [packet.is, packet.target];
    case 'tractor':
    case 'pressor':
      return packet.isOn ? [packet.is, packet.target] : ['beamoff'];
    case 'quit':
    case 'det':
      return [packet.is];
    case 'detown':
      return [packet.is, packet.index - slot * TUBES];
    case 'refit':
      return [packet.is, classOf(packet.kind)];
    default:
      return undefined;
  }
}

/**
 * The command that a packet from this slot and team stands for, if any. Throws `Declined`, or a `SyntaxError` for a
 * slot, planet or torpedo that the sender cannot have meant.
 */
export function orderIn(packet: ClientPacket, slot: number, team: number): Command | undefined {
  const words = wordsOf(packet, slot, team);
  return words && commandOf(slot, words);
}

/** Throws `Declined`. Here alone the protocol gives a team by number and not by mask. */
export function joinIn({ team, kind }: Packet<'enter'>, slot: number, name: string): Command {
  const teamName = Object.keys(TEAMS)[team];
  if (teamName === undefined) throw new Declined('There is no such team.');
  return commandOf(slot, ['join', teamName, name, classOf(kind)]);
}
