// search.ts
import { boot, playReel } from 'keyreel';

const files = { 'room.xsb': '6#|#@--.#|#-$--#|#4-#|6#' };
const game = boot('move', { levels: 'room.xsb' }, { files, record: true });

function solve(): string | undefined {
  const seen = new Set<string>();
  const queue = [game.snapshot()];
  for (const moment of queue) {
    for (const key of ['up', 'down', 'left', 'right']) {
      game.restore(moment).press(key);
      if (game.probe('solved') === 1) return game.reel();
      const { screen } = game.digests();
      if (!seen.has(screen)) queue.push(game.snapshot());
      seen.add(screen);
    }
  }
  return undefined;
}

const result = playReel(solve() ?? '');
console.log(`${result.passed ? 'solved' : 'failed'} in ${result.game.probe('last.moves')} moves`);
