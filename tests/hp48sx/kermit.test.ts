import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KermitClient } from '../../hardware/hp48sx/firmware/kermit/client';
import { blockCheck, decodeData, encodePacket } from '../../hardware/hp48sx/firmware/kermit/packet';
import { KermitServer } from '../../hardware/hp48sx/firmware/kermit/server';
import { Hp48sx } from '../../hardware/hp48sx/hp48sx';

/** Runs one GET against a host, which maps the calculator's bytes to its own. */
function get(name, host) {
  const machine = new Hp48sx();
  const client = new KermitClient(machine);
  client.get(name);
  for (let ticks = 1; ; ticks++) {
    machine.tick();
    machine.serial.cable.deliver(host(machine.takeSent(), machine));
    const result = client.tick();
    if (result) return { ...result, ticks };
  }
}

test('the three block checks', () => {
  expect([1, 2, 3].map((type) => blockCheck('123456789', type))).toEqual(['@', "'=", '"&)']);
});

test('an eighth-bit prefix is honoured', () => expect(decodeData('&A&#M#&##', '&')).toBe('\xc1\x8d&#'));

test('the packets of a recorded exchange with C-Kermit, around a file of our own', () => {
  const replies = new Map([
    ['% RL47', '9 S~/ @-#Y3~^>J)0___O"U1AI'],
    ['+ Y~* @-#Y3*', "'!FL4(MK"],
    ['%!Y,\\I', encodePacket({ sequence: 2, type: 'D', data: 'L#M##' }, 3).slice(1, -1)],
    ['%"Y.5!', '%#Z,X"'],
    ['%#Y/R9', '%$B!_#'],
  ]);
  const host = (sent) => (sent ? `\x01${replies.get(sent.slice(1, -1))}\r` : '');
  expect(get('L4', host).file).toBe('L\r#');
});

test('any file arrives whole, even when bytes are corrupted on the way', () => {
  fc.assert(
    fc.property(
      fc.uint8Array({ maxLength: 7000, size: 'max' }),
      fc.array(fc.nat(200), { maxLength: 5 }),
      (bytes, faults) => {
        const file = String.fromCharCode(...bytes);
        const server = new KermitServer(() => file);
        let turn = 0;
        const garble = (text) => (text && faults.includes(turn++) ? `${text.slice(0, 4)}\x1f${text.slice(5)}` : text);
        expect(get('L1', (sent) => garble(server.exchange(garble(sent)))).file).toBe(file);
      },
    ),
    { numRuns: 30 },
  );
});

test('a missing file, silence and a hangup each end with a reason', () => {
  const server = new KermitServer(() => undefined);
  expect(get('L9', (sent) => server.exchange(sent)).error).toBe('File not found');
  expect(get('L9', () => '')).toEqual({ error: 'No answer from host', ticks: 10 * 10 * 64 });
  const hangUp = (_, machine) => machine.input({ kind: 'hangup' }) ?? '';
  expect(get('L9', hangUp).error).toBe('Host hung up');
});
