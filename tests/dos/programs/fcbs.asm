%include "report.inc"
main:   mov si, name
        mov di, fcb
        dos 2901h
        sub si, name
        show 'parsed', si
        show_bytes fcb + 1, 11
        dos 0F00h, 0, 0, fcb
        show_al 'open a missing file'
        dos 1600h, 0, 0, fcb
        show_al 'create'
        mov word [fcb + 0Eh], 4
        dos 1A00h, 0, 0, name
        dos 1500h, 0, 0, fcb
        dos 1500h, 0, 0, fcb
        show 'size', [fcb + 10h], [fcb + 20h]
        dos 1000h, 0, 0, fcb
        dos 0F00h, 0, 0, fcb
        mov word [fcb + 0Eh], 3
        dos 1A00h, 0, 0, buffer
        mov word [fcb + 21h], 1
        dos 2700h, 0, 5, fcb
        show_al 'read a block'
        show 'records', cx, [fcb + 21h]
        show_bytes buffer, 6
        dos 2100h, 0, 0, fcb
        show_al 'read past the end'
        dos 1000h, 0, 0, fcb
        dos 1700h, 0, 0, renamed
        show_al 'rename'
        dos 1100h, 0, 0, wild
        show_bytes buffer + 1, 11
        dos 1200h, 0, 0, wild
        show_al 'search on'
        dos 1300h, 0, 0, fcb
        show_al 'delete a missing file'
        ret
name:   db ' rec.dat rest'
fcb:    times 37 db 0
renamed:
        db 0, 'REC     DAT', 0, 0, 0, 0, 0, 'REC     OLD'
        times 9 db 0
wild:   db 0, '????????OLD'
        times 25 db 0
