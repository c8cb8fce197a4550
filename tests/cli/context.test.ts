// A command keeps nothing outside its context, so one process can run any number of them.
import { expect, test } from 'vitest';
import { expectRefusal, scratch } from '../support/cli';

test('neither the status, the inputs nor the use of standard output outlasts a command', async () => {
  const box = scratch({
    'a.reel': 'rom move\nset levels room.txt\nexpect moves = 0',
    'b.reel': 'rom move',
    'room.txt': '5#|#@$.#|5#',
  });
  expectRefusal(await box.run('run a.reel --grob room.txt'), /also reads it/);
  expect(await box.run('run a.reel --png -')).toMatchObject({ status: 0, stderr: expect.stringContaining('passed') });
  expect(await box.run('run b.reel --grob room.txt')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('passed'),
  });
});
