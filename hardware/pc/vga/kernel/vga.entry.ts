// The VGA by itself, for a PC with no processor.
import { VgaArea } from '../terms';

export * from './exports';

const PAGE_BYTES = 0x10000;
memory.grow(VgaArea.End / PAGE_BYTES - memory.size());
