// The VGA on the bus. Its memory is reached within the processor's kernel, and so are its ports whenever the board allows.

import { PagedMemory } from '../../rig/contract/snapshot';
import { type Device, type MemoryRange, portsFrom } from '../devices/device';
import { FIRST_PORT, LAST_PORT } from '../vga/registers';
import type { Vga } from '../vga/vga';
import { Window } from '../x86/kernel/terms';

export class VgaAdapter implements Device {
  readonly ports: readonly number[] = portsFrom(FIRST_PORT, LAST_PORT);
  readonly memory: readonly MemoryRange[] = [{ start: Window.Start, end: Window.End }];
  readonly stateful: readonly object[];

  constructor(private readonly vga: Vga) {
    this.stateful = [new PagedMemory(vga.planes)];
  }

  readPort(port: number): number {
    return this.vga.readPort(port);
  }

  writePort(port: number, value: number): void {
    this.vga.writePort(port, value);
  }
}
