// Small programs that each do one thing that DOS programs do all the time. A `|` parts instructions, as a new line does.

export interface Program {
  /** Completes "a program that". */
  readonly does: string;
  readonly cpu: '80186' | '386';
  readonly source: string;
}

/** The counters are well away from the code, as a compiler would put them. */
const DATA = 'ret | name: db "SCRATCH.BIN",0 | times 4096 db 0 | left: dd 0 | handle: dw 0';
const CREATE = 'mov ah,3Ch | sub cx,cx | mov dx,name | int 21h | mov [handle],ax';
const setMode = (mode: string): string => `mov ax,${mode} | int 10h | push 0A000h | pop es`;
const withFile = (ah: string, bytes: string, buffer: string): string =>
  `mov ah,${ah} | mov bx,[handle] | mov cx,${bytes} | mov dx,${buffer} | int 21h`;

function repeating(does: string, times: number, work: string, setUp = '', cpu: Program['cpu'] = '80186'): Program {
  const count = `mov word [left],${times & 0xffff} | mov word [left+2],${times >> 16}`;
  const again = 'sub word [left],1 | sbb word [left+2],0 | jnc again';
  return { does, cpu, source: `org 100h | ${setUp} | ${count} | again: ${work} | ${again} | ${DATA}` };
}

const overlay = (work: string): string => `mov cx,5000 | .more: ${work} | inc bp | loop .more | ret | align 32`;

export const WORK: readonly Program[] = [
  repeating(
    'patches its own constants',
    10_000,
    'mov cx,400 | column: mov [step+2],cx | mov [texel+2],cl | step: add si,strict word 0 | texel: add al,[bx+1] | loop column',
  ),
  repeating(
    'reads two overlays in by turns',
    6000,
    `mov ax,4200h | mov bx,[handle] | sub cx,cx | mov dx,[left] | and dx,1 | shl dx,5 | int 21h
     | ${withFile('3Fh', '32', 'first')} | call first`,
    `jmp begin | align 32 | first: ${overlay('add si,bp')} | second: ${overlay('xor di,bp')}
     | begin: ${CREATE} | ${withFile('40h', '64', 'first')}`,
  ),
  repeating('prints a character at a time', 1_500_000, 'mov dl,[left] | and dl,1Fh | or dl,40h | mov ah,2 | int 21h'),
  repeating('writes a file a byte at a time', 1_500_000, withFile('40h', '1', 'left'), CREATE),
  repeating("reads the VGA's status", 20_000_000, 'in al,dx', 'mov dx,3DAh'),
  repeating(
    'draws in mode 13h',
    700,
    'sub di,di | mov cx,64000 | dot: mov al,cl | xor al,[left] | stosb | loop dot',
    setMode('13h'),
  ),
  repeating(
    'draws through the four planes',
    200,
    'mov di,38399 | dot: mov ax,di | shl ax,8 | mov al,8 | out dx,ax | or [es:di],cl | dec di | jnz dot | inc cx',
    `${setMode('12h')} | mov dx,3CEh`,
  ),
  repeating(
    'draws through the BIOS',
    5_000_000,
    'mov cl,[left] | mov dl,[left+1] | and dx,127 | mov ax,0C09h | int 10h',
    `${setMode('13h')} | sub bx,bx | sub cx,cx`,
  ),
  repeating(
    'does 32-bit arithmetic',
    100_000,
    'mov cx,500 | mix: mov ebx,eax | shl ebx,13 | xor eax,ebx | imul edx,eax,40503 | lea eax,[eax+edx+7] | loop mix',
    '',
    '386',
  ),
  repeating('computes on the 387', 4_000_000, 'fild dword [left] | fld st0 | fmulp | faddp', 'fninit | fld1', '386'),
];

const COUNT = 'add word [left],1 | adc word [left+2],0';
const WAIT_SOURCES: Readonly<Record<string, string>> = {
  'waits for each retrace': `${setMode('13h')} | mov dx,3DAh | again: in al,dx | test al,8 | jnz again
    | shown: in al,dx | test al,8 | jz shown`,
  'counts while it polls INT 16h': `again: ${COUNT} | mov ah,1 | int 16h`,
  'counts while it polls DOS': `again: ${COUNT} | mov ah,0Bh | int 21h`,
  'counts while it polls port 60h': `again: ${COUNT} | in al,60h`,
};

/** They never end. */
export const WAITS: readonly Program[] = Object.entries(WAIT_SOURCES).flatMap(([does, loop]) =>
  (['80186', '386'] as const).map((cpu) => ({ does, cpu, source: `org 100h | ${loop} | jmp again | ${DATA}` })),
);
