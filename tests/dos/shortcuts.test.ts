// Waits that are not idle loops, and calls that the kernel repeats, must be to the clock what they would be step by step.
import { describe, expect, onTestFinished, test } from 'vitest';
import { resize } from '../../engines/dos/content';
import { CLUSTERS } from '../../engines/dos/drive';
import { seededPick } from '../../engines/random';
import { Area } from '../../hardware/pc/x86/kernel/terms';
import { NEVER_HOT } from '../../hardware/pc/x86/processor';
import { digest } from '../../hardware/rig/base/digest';
import { stateOf } from '../pc/processor';
import { assemble, DO, start } from './support';

const TICKS = 12;
const DATA =
  'mov ax,4C00h | int 21h | jmp $ | hook: inc word [cs:hooked] | iret | count: dd 0 | hooked: dw 0 | sum: dw 0';

function sessionOf(com, cpu, mhz, args = '/') {
  const files = { 'A.COM': com, 'KEYS.TXT': '\x13a\x13b' };
  const { session } = start(`set cpu ${cpu}\nset mhz ${mhz}\nset args ${args}`, files);
  onTestFinished(() => session.dispose());
  return session;
}

/** An observer turns the shortcuts off, and a bus that calls no port steady is asked each time. */
function plainSessionOf(...settings) {
  const session = sessionOf(...settings);
  const { processor } = session.machine;
  const { bus } = processor.chip;
  processor.hot = NEVER_HOT;
  processor.observe({ traced: [] });
  processor.connect({ ...bus, readPort: (port) => bus.readPort(port) & 0xff });
  return session;
}

function countCalls({ processor }, name) {
  const { bus } = processor.chip;
  const counted = { calls: 0 };
  const call = (...given) => {
    counted.calls++;
    return bus[name](...given);
  };
  processor.connect({ ...bus, [name]: call });
  return counted;
}

function allOf({ machine: { processor, bios, vga, state }, program }) {
  const { waitMeter, keyWatch } = bios;
  const { console, drive, files } = program.system.dos;
  const screen = [vga.controller.start, vga.cursorAddress, digest(vga.planes)];
  return [stateOf(processor), waitMeter.state, keyWatch.state, state, screen, console.state, drive.state, files.state];
}

/** Plays both for some ticks, with a key on the way. */
function compare(quick, plain, key = 'a') {
  for (let tick = 0; tick < TICKS; tick++) {
    for (const session of [quick, plain]) {
      if (tick >= 8 && tick <= 9)
        for (const each of key.split('+')) session.input({ kind: 'key', key: each, down: tick === 8 });
      session.step(1);
    }
    expect(allOf(quick), `tick ${tick}`).toEqual(allOf(plain));
    const [ours, theirs] = [quick, plain].map(({ machine }) => machine.processor.memory.bytes);
    expect(Buffer.compare(ours, theirs), `memory at tick ${tick}`).toBe(0);
  }
  expect(quick.stop).toBeUndefined();
}

const ASKS = {
  'INT 16h': 'mov ah,1 | int 16h | jnz got',
  'INT 16h, enhanced': 'mov ah,11h | int 16h | jnz got',
  'DOS 0Bh': 'mov ah,0Bh | int 21h | test al,al | jnz got',
  'DOS 06h': 'mov ah,6 | mov dl,0FFh | int 21h | jnz got',
};
const once = (code) => `cmp word [count],700 | jne on | ${code} | on:`;
const inBda = (code) => `push ds | xor bx,bx | mov ds,bx | ${code} | pop ds`;
/** What a loop does between its polls, besides counting. */
const BETWEEN = {
  nothing: '',
  'changes AL and the flags': 'mov al,[count] | add al,[count+1] | add al,al',
  'sets the direction flag by turns': 'cld | test byte [count],1 | jz on | std | on:',
  'adds up what lies below its stack':
    'mov al,[count] | mov bp,sp | mov si,-16 | on: mov bx,[bp+si] | add [sum],bx | add si,2 | jnz on | sub al,99',
  'takes an uneven time': 'mov cl,[count] | and cx,5 | inc cx | loop $',
  'takes too long to be waiting': 'mov cx,30 | loop $',
  'takes too long to be polling hard': 'mov cx,700 | loop $',
  'moves its stack': 'mov ax,[count] | and ax,6 | add ax,9000h | mov sp,ax',
  'has its stack wrap': once('mov bx,ss | add bx,1000h | mov ss,bx | mov sp,8'),
  'puts a key in the buffer': once(inBda('mov word [41Eh],1E61h | add word [41Ch],2')),
  'puts a key there with a string': once('mov bx,40h | mov es,bx | mov di,1Ch | mov ax,20h | mov cx,17 | rep stosw'),
  'turns Caps Lock on': once(inBda('or byte [417h],40h')),
  'hooks INT 16h': once(inBda('mov word [58h],hook | mov [5Ah],cs')),
  'hooks INT 21h': once(inBda('mov word [84h],hook | mov [86h],cs')),
  'hooks INT 28h': once(inBda('mov word [0A0h],hook | mov [0A2h],cs')),
  'changes its standard input': once('mov byte [18h],0'),
  'moves its table of handles': once('add word [34h],3'),
  'polls in another way too': 'test byte [count],64 | jz on | mov ah,0Bh | int 21h | mov ah,2 | int 16h | on:',
  'prints now and then': 'cmp byte [count],0 | jne on | mov ah,6 | mov dl,"x" | int 21h | on:',
  'has a quick timer': once('mov al,34h | out 43h,al | mov al,0 | out 40h,al | mov al,2 | out 40h,al'),
  'counts only to 4': 'and word [count],3',
  'counts only to 32': 'and word [count],31',
  'counts only to 64': 'and word [count],63',
  'stops counting': 'cmp word [count],2500 | jb on | dec word [count] | on:',
  'counts in a register instead': 'dec word [count] | inc si | and si,15',
  'keeps interrupts off': 'cli',
  'halts now and then': 'cmp byte [count],0 | jne on | hlt | on:',
  'is traced': once(`${inBda('mov word [4],hook | mov [6],cs')} | pushf | pop bx | or bh,1 | push bx | popf`),
};
const pollingLoop = (ask, between) => `again: inc word [count] | ${between} | ${ask} | jmp again | got: ${DATA}`;

describe.for(Object.entries(ASKS))('a loop that counts, and polls by %s', ([name, ask]) => {
  test.for(Object.entries(BETWEEN))('and %s', ([what, between], context) => {
    const com = assemble(context, pollingLoop(ask, between));
    const pick = seededPick(name.length * what.length);
    for (const hot of [3, NEVER_HOT]) {
      const settings = [com, [8086, 80186, 386][pick(3)], 4 + pick(9)];
      const quick = sessionOf(...settings);
      quick.machine.processor.hot = hot;
      compare(quick, plainSessionOf(...settings));
    }
  });

  test.for([3, NEVER_HOT])('seldom reaches the firmware, when hot is %i', (hot, context) => {
    const { machine } = sessionOf(assemble(context, pollingLoop(ask, '')), 386, 50);
    machine.processor.hot = hot;
    const services = countCalls(machine, 'callService');
    machine.tick();
    expect(machine.bios.keyWatch.state.earlierPolls).toBeGreaterThan(4000);
    expect(services.calls).toBeLessThan(2000);
  });
});

describe('a loop that counts, and polls the keyboard itself', () => {
  test.for([
    ['in al,60h | cmp al,9Eh | je got', 80186],
    ['mov dx,60h | in al,dx | add [sum],al', 386],
    ['in al,64h | test al,1 | jz again | in al,60h | add [sum],al', 386],
    ['in al,60h | add [sum],al | in ax,60h | add [sum],ax', 8086],
    [`in al,64h | add [sum],al | ${once('mov al,0AAh | out 64h,al')}`, 386],
  ])('by %s, on the %i', ([ask, cpu], context) => {
    for (const masks of ['', 'mov al,2 | out 21h,al |']) {
      const settings = [assemble(context, masks + pollingLoop(ask, '')), cpu, 5];
      const quick = sessionOf(...settings);
      quick.machine.processor.hot = 3;
      compare(quick, plainSessionOf(...settings));
    }
  });

  test('seldom reaches the board', (context) => {
    const { machine } = sessionOf(assemble(context, pollingLoop('in al,60h', '')), 80186, 50);
    const reads = countCalls(machine, 'readPort');
    machine.tick();
    expect(machine.processor.instructions).toBeGreaterThan(100_000);
    expect(reads.calls).toBeLessThan(100);
  });
});

describe('a wait for the retrace', () => {
  const FLIP = 'mov dx,3D4h | mov al,0Dh | mov ah,[count] | out dx,ax | mov dl,0DAh';
  const waiting = (read, setUp = '') =>
    `jmp first | times 7 nop | read: in al,dx | ret | first: ${setUp} | mov dx,3DAh | again: inc word [count] | ${FLIP}
     | during: in al,dx | test al,8 | jnz during | until: ${read} | jz until | jmp again | ${DATA}`;

  test.for([
    ['that tests', 'in al,dx | test al,8'],
    ['that masks', 'mov dx,3DAh | in al,dx | and al,8'],
    ['in a routine', 'call read | mov ah,0 | test al,8'],
    ['of words', 'in ax,dx | test al,8'],
    ['that counts', 'inc si | in al,dx | test al,8'],
    ['that keeps what it read', 'in al,dx | mov [sum],al | test al,8'],
    ['that counts the blanks', 'in al,dx | ror al,1 | adc si,0 | test al,4'],
    ['that counts what is shown', 'in al,dx | test al,1 | jnz on | inc si | on: test al,8'],
    ['that takes longer in a blank', 'in al,dx | test al,1 | jz on | nop | nop | nop | nop | on: test al,8'],
    ['or for the frame to be shown', 'in al,dx | not al | test al,1'],
    ['that reads twice', 'in al,dx | mov bl,al | in al,dx | test al,8'],
    ['that polls for a key', 'mov ah,1 | int 16h | in al,dx | test al,8'],
    ["that reads the keyboard's port", 'in al,60h | mov [sum],al | in al,dx | test al,8'],
    ['that writes a colour', 'mov dl,0C9h | mov al,9 | out dx,al | mov dl,0DAh | in al,dx | test al,8'],
    [
      'that moves the retrace',
      `${once('mov dl,0D4h | mov ax,2010h | out dx,ax | mov dl,0DAh').replace('count],700', 'sum],900')} | inc word [sum] | in al,dx | test al,8`,
    ],
    [
      'that writes the attribute controller',
      'inc si | mov dl,0C0h | mov al,31h | out dx,al | mov dl,0DAh | in al,dx | in al,dx | test al,8',
    ],
    ['that never ends', 'in al,dx | cmp ax,ax'],
  ])('%s', ([what, read], context) => {
    const pick = seededPick(what.length);
    for (const mode of ['03h', '07h', '12h', '13h']) {
      const settings = [
        assemble(context, waiting(read, `mov ax,${mode} | int 10h`)),
        [8086, 80186, 386][pick(3)],
        [1, 4.77, 9.54, 16][pick(4)],
      ];
      const quick = sessionOf(...settings);
      quick.machine.processor.hot = pick(4) ? 3 : NEVER_HOT;
      const plain = plainSessionOf(...settings);
      compare(quick, plain);
      const [ours, theirs] = [quick, plain].map(({ machine }) => [...machine.vga.controller.words]);
      expect(ours).toEqual(theirs);
    }
  });

  test('is mostly not carried out', (context) => {
    const { machine } = sessionOf(assemble(context, waiting('call read | test al,8')), 80186, 4.77);
    const { processor } = machine;
    processor.hot = NEVER_HOT;
    for (let tick = 0; tick < 4; tick++) machine.tick();
    const heat = new Uint16Array(processor.memory.bytes.buffer, Area.Heat, 0x10000);
    expect(processor.instructions).toBeGreaterThan(50_000);
    expect(heat.reduce((sum, steps) => sum + steps)).toBeLessThan(processor.instructions / 10);
  });
});

describe('a loop that writes', () => {
  const NEXT = 'mov dl,[count] | and dl,3Fh | add dl,[cs:least]';
  const block = (bytes, handle) =>
    `${NEXT} | mov dh,dl | mov [sum],dx | mov dx,sum | mov cx,${bytes} | mov bx,${handle} | stc | mov ah,40h | int 21h | adc [hooked],ax`;
  const CHARACTER = `${NEXT} | mov ah,2 | int 21h | add [hooked],ax`;
  const WRITES = {
    'a character to the screen': [CHARACTER],
    'a character to a file': [CHARACTER, '> OUT.TXT'],
    'a character, with Ctrl+S in its input': [CHARACTER, '< KEYS.TXT'],
    'a byte to standard error': [block(1, 2)],
    'three bytes to the screen': [block(3, 1)],
    'a byte to a file': [block(1, '[handle]')],
    'nine bytes to a file': [block(9, '[handle]')],
  };
  const writingLoop = (write, between) =>
    `${DO.create('A.DAT', 'x')} | mov [handle],bx | again: inc word [count] | ${between} | ${write} | jmp again
     | ${DATA} | db 'abcdefgh' | handle: dw 0 | least: db 20h`;

  describe.for(Object.entries(WRITES))('%s', ([name, [write, args]]) => {
    test.for([
      ['does no more', ''],
      ['has control characters among them', once('mov byte [least],0')],
      ['has escape sequences', once(`${DO.print('\x1b[1;33m')}`)],
      [
        'reads the cursor and the screen',
        `${inBda('mov si,[450h] | mov bx,0B800h | mov ds,bx | add bp,[si]')} | add bp,si`,
      ],
      ['colours the last row', inBda('mov bx,0B800h | mov ds,bx | mov al,[cs:count] | mov [3841],al')],
      [
        'feeds lines on a coloured row',
        `mov byte [least],0Ah | ${inBda('mov bx,0B800h | mov ds,bx | mov al,[cs:count] | mov [3841],al')}`,
      ],
      ['changes its handle by turns', 'test byte [count],15 | jnz on | xor word [handle],4 | on:'],
      ['moves the cursor off the page', once(inBda('mov word [450h],1C55h'))],
      ['makes the screen narrow and short', once(inBda('mov byte [44Ah],7 | mov byte [484h],0 | mov word [450h],0'))],
      ['turns to another page', once('mov ax,0502h | int 10h')],
      ['turns to graphics', once('mov ax,13h | int 10h')],
      ['hooks INT 10h', once(inBda('mov word [40h],hook | mov [42h],cs'))],
      ['sets the time', once(inBda('add word [46Ch],5000'))],
      ['changes its handles', once('mov byte [19h],2 | mov byte [1Dh],2')],
      ['leaves a gap in its file', once('mov ax,4201h | mov bx,[handle] | mov cx,1 | mov dx,0 | int 21h')],
      ['writes over its file', once('mov ax,4200h | mov bx,[handle] | sub cx,cx | sub dx,dx | int 21h')],
      ['has its text where the frame goes', once('mov sp,sum+6')],
      ['polls for a key now and then', 'test byte [count],15 | jnz on | mov ah,0Bh | int 21h | on:'],
    ])('and %s', ([what, between], context) => {
      const pick = seededPick(name.length * what.length);
      const settings = [assemble(context, writingLoop(write, between)), [8086, 80186, 386][pick(3)], 4 + pick(9), args];
      const quick = sessionOf(...settings);
      quick.machine.processor.hot = pick(3) ? 3 : NEVER_HOT;
      compare(quick, plainSessionOf(...settings), ['a', 'ctrl+s', 'ctrl+c'][pick(3)]);
    });

    if (args?.startsWith('<')) return;
    test('seldom reaches the firmware', (context) => {
      const { machine } = sessionOf(assemble(context, writingLoop(write, '')), 386, 50, args);
      const services = countCalls(machine, 'callService');
      machine.tick();
      expect(machine.processor.instructions).toBeGreaterThan(100_000);
      expect(services.calls).toBeLessThan(1000);
    });
  });

  test.for([
    ['the drive is full', block(9, '[handle]'), ({ drive }) => Object.assign(drive.state, { clusters: CLUSTERS - 5 })],
    ['its output has reached its limit', CHARACTER, ({ console }) => resize(console.state.output, 2 ** 24 - 9000)],
  ])('stops at the same byte when %s', ([, write, fill], context) => {
    const settings = [assemble(context, writingLoop(write, '')), 386, 50];
    const [quick, plain] = [sessionOf(...settings), plainSessionOf(...settings)].map((session) => {
      fill(session.program.system.dos);
      session.step(3);
      return [stateOf(session.machine.processor), session.stop?.message, session.program.describe()];
    });
    expect(quick).toEqual(plain);
  });
});

test.for(['13h', '12h', '04h', '03h'])("a loop that writes and reads the BIOS's pixels in mode %s", (mode, context) => {
  const pixels = `mov cx,[count] | and cx,1FFh | mov dx,[count+1] | mov al,cl | mov ah,0Ch | sub bx,bx | int 10h
    | dec cx | mov ah,0Dh | int 10h | add [sum],ax | jmp again`;
  const hook = once(inBda('mov word [40h],hook | mov [42h],cs')).replace('700', '2000');
  const settings = [
    assemble(context, `mov ax,${mode} | int 10h | again: inc word [count] | ${hook} | ${pixels} | ${DATA}`),
    80186,
    8,
  ];
  const quick = sessionOf(...settings);
  quick.machine.processor.hot = 3;
  compare(quick, plainSessionOf(...settings));
});

test.for([
  ['a port', 'mov dx,3C4h | mov ax,0502h | out dx,ax'],
  ['the BIOS', 'mov ax,8Dh | int 10h'],
  ['nothing', ''],
])('a loop that draws in mode 13h sees a change of the registers by %s', ([, change], context) => {
  const draw = 'mov ax,[count] | stosb | stosw | add di,20h | jmp again';
  const source = `mov ax,13h | int 10h | push 0A001h | pop es | again: inc word [count] | ${once(change)} | ${draw} | ${DATA}`;
  const settings = [assemble(context, source), 80186, 8];
  const quick = sessionOf(...settings);
  quick.machine.processor.hot = 3;
  compare(quick, plainSessionOf(...settings));
});
