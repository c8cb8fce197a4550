%include "report.inc"
main:   dos 3000h
        show 'version', ax
        dos 2B00h, 0, 1996, 021Dh
        dos 2A00h
        show_al 'weekday'
        show 'date', cx, dx
        dos 2B00h, 0, 1996, 0D01h
        show_al 'set no such date'
        dos 2D00h, 0, 1900h, 0
        show_al 'set no such time'
        dos 3800h, 0, 0, buffer
        show 'separators', [buffer + 7], [buffer + 9]
        dos 3700h
        show_al 'switch character'
        ask 2Fh, 1600h
        show_al 'Windows'
        ask 2Fh, 4300h
        show_al 'XMS'
        ask 2Fh, 1687h
        show 'DPMI', ax
        int 12h
        show 'kilobytes', ax
        dos 351Ch
        push bx
        dos 251Ch, 0, 0, tick
        ask 1Ah, 0
        mov si, dx
.wait:  cmp word [ticks], 3
        jb .wait
        ask 1Ah, 0
        sub dx, si
        cmp dx, 2
        sbb ax, ax
        show 'the clock stood still', ax
        pop dx
        push es
        pop ds
        dos 251Ch
        push cs
        pop ds
        ask 16h, 0500h, 0, 1E61h
        ask 16h, 0500h, 0, 48E0h
        ask 16h, 0500h, 0, 3062h
        ask 16h, 0100h
        show 'peek', ax
        ask 16h, 0000h
        ask 16h, 0000h
        show 'a grey key', ax
        dos 0B00h
        show_al 'a key is there'
        dos 0100h
        dos 0B00h
        show_al 'and gone'
        mov si, typed
.type:  lodsb
        mov ah, 0
        ask 16h, 0500h, 0, ax
        cmp si, line
        jb .type
        dos 0A00h, 0, 0, line
        show_bytes line, 6
        ask 33h, 0
        show 'mouse', ax
        ask 33h, 4, 0, 80, 40
        ask 33h, 3
        show 'its place', bx, cx, dx
        ret
tick:   inc word [cs:ticks]
        iret
ticks:  dw 0
typed:  db 'abc', 13
line:   db 9, 0
        times 9 db 0
