// The VGA's registers and planes have fixed addresses. Static data is laid out in the order of the imports, so the entry
// imports this first, and all the rest comes after them.
import { VgaArea } from '../../../hardware/pc/vga/terms';

const ROOM: usize = memory.data(VgaArea.End);

/** From here to `STATE_END` are the game's state and tables. The VGA lists its own state. */
export const STATE_START: usize = ROOM + VgaArea.End;
