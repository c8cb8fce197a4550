// frame.test.ts
import { boot } from 'keyreel';
import 'keyreel/vitest';
import { expect, test } from 'vitest';

test('a push moves the box', () => {
  const game = boot('move', { levels: 'room.xsb' }, { files: { 'room.xsb': '7#|#@-$-.#|7#' } });
  game.press('right*2');
  expect(game.probe('pushes')).toBe(1);
  expect(game).toMatchFrame('pushed.png');
});
