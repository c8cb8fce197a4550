import { parseCollection } from '../../engines/move/collection';
import type { Collection } from '../../engines/move/level';

export default (read: (path: string) => string): Collection => parseCollection(read('levels/move.sok'));
