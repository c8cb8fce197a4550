import type { HostKey } from '../../../hardware/rig/live/host-keys';

export function hostKeyOf({ code, key }: KeyboardEvent): HostKey {
  return { code, text: key.length === 1 ? key : undefined };
}
