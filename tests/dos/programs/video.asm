%include "report.inc"
main:   ask 10h, 0003h
        ask 10h, 0F00h
        show 'mode', ax
        ask 10h, 1A00h
        show 'display', bx
        ask 10h, 0200h, 0, 0, 054Eh
        ask 10h, 0941h, 1Eh, 3
        ask 10h, 0A42h, 0, 1
        ask 10h, 0800h, 0
        show 'cell', ax
        ask 10h, 0E43h, 0
        ask 10h, 0E44h, 0
        ask 10h, 0100h, 0, 0007h
        ask 10h, 0300h, 0
        show 'cursor', cx, dx
        ask 10h, 0602h, 4700h, 0100h, 064Fh
        ask 10h, 0701h, 2100h, 034Fh, 044Fh
        mov bp, text
        ask 10h, 1303h, 0, 2, 0A02h
        ask 10h, 0300h, 0
        show 'after a string', dx
        ask 10h, 1000h, 0901h
        ask 10h, 1007h, 0001h
        show 'palette register', bx
        ask 10h, 1010h, 5, 0203h, 0100h
        ask 10h, 1015h, 5, 0, 0
        show 'DAC entry', cx, dx
        ask 10h, 1130h, 0600h, 0, 0
        show 'font', cx, dx
        ask 10h, 0501h
        mov ax, 40h
        mov es, ax
        show 'page', [es:4Ch], [es:4Eh]
        mov ax, 0B800h
        mov es, ax
        show 'scrolled', [es:3 * 160 + 156], [es:3 * 160 + 158], [es:4 * 160], [es:4 * 160 + 158], [es:6 * 160]
        show 'string', [es:10 * 160 + 4], [es:10 * 160 + 6]
        ask 10h, 0001h
        ask 10h, 0F00h
        show 'forty columns', ax
        ask 10h, 0003h
        ret
text:   db 'h', 12h, 'i', 34h
