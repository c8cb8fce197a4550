; With an argument, it is its own child: "x" exits, and "r" stays resident with a handler for INT 60h.
%include "report.inc"
main:   cmp byte [80h], 2
        jne parent
        show 'child', [80h], [5Dh]
        cmp byte [82h], 'r'
        je stay
        dos 4C2Ah
stay:   dos 2560h, 0, 0, handler
        dos 3107h, 0, 0, 100h
handler:
        mov ax, 1234h
        iret

parent: dos 4800h, 1000h
        outcome 'allocate when all is ours'
        dos 4A00h, 1000h
        outcome 'shrink'
        dos 4800h, 20h
        mov es, ax
        mov si, cs
        sub ax, si
        show 'allocated after us', ax
        dos 4A00h, 0F000h
        outcome 'grow too far'
        dos 4900h
        outcome 'free'
        push cs
        pop es
        mov [block + 4], cs
        mov [block + 8], cs
        mov [block + 12], cs
        dos 4B00h, block, 0, 'MISSING.COM'
        outcome 'run a missing program'
        dos 4B00h, block, 0, 'PROCESS.COM'
        outcome 'run'
        dos 4D00h
        show 'exit code', ax
        mov byte [tail + 2], 'r'
        dos 4B00h, block, 0, 'PROCESS.COM'
        dos 4D00h
        show 'resident', ax
        int 60h
        show 'its handler', ax
        dos 4800h, 100h
        mov [overlay], ax
        dos 4B03h, overlay, 0, 'PROCESS.COM'
        mov es, [overlay]
        show 'overlay', [es:handler - 100h]
        dos 6200h
        mov ax, cs
        sub bx, ax
        show 'our PSP', bx
        ret
block:  dw 0, tail, 0, fcb, 0, fcb, 0
overlay:
        dw 0, 0
tail:   db 2, ' x', 13
fcb:    db 0, 'NAME    EXT', 0, 0, 0, 0
