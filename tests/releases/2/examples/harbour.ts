// harbour.ts
import { boot } from 'keyreel';

// Your own would be boot('dos', { program: 'EDIT.EXE' }, { files: { 'EDIT.EXE': bytes } }).
const game = boot('dos').waitUntil('text "Arrows sail"').press('right*6', 'esc').waitUntil('exit = 0');
console.log(game.output());
