%include "report.inc"
main:   dos 3D00h, 0, 0, 'MISSING.TXT'
        outcome 'open a missing file'
        dos 3D00h, 0, 0, 'NOWHERE\A.TXT'
        outcome 'open in a missing folder'
        dos 3D07h, 0, 0, 'INPUT.TXT'
        outcome 'open in no such mode'
        dos 3E00h, 17
        outcome 'close what is not open'
        dos 3C00h, 0, 0, 'made.txt'
        show 'create', ax
        dos 4000h, 5, 10, '0123456789'
        show 'write', ax
        dos 4201h, 5, -1, -4
        show 'seek back', dx, ax
        dos 4000h, 5, 0
        dos 4202h, 5, 0, 0
        show 'size after a cut', dx, ax
        dos 4200h, 5, 0, 9
        dos 4500h, 5
        show 'duplicate', ax
        dos 4000h, 6, 1, 'z'
        dos 4201h, 5, 0, 0
        show 'shared position', ax
        dos 4400h, 5
        and dx, 0083h
        show 'a file on C', dx
        dos 3E00h, 5
        dos 3E00h, 6
        dos 5B00h, 0, 0, 'MADE.TXT'
        outcome 'create anew'
        dos 3D00h, 0, 0, 'input.txt'
        dos 3F00h, 5, 100, buffer
        show 'read', ax
        show_bytes buffer, 5
        dos 3F00h, 5, 100, buffer
        show 'read at the end', ax
        dos 4000h, 5, 1, 'x'
        outcome 'write what is open to read'
        dos 4600h, 5, 0
        dos 4200h, 5, 0, 1
        dos 0800h
        show_al 'redirected input'
        dos 3D01h, 0, 0, 'NUL'
        dos 4400h, ax
        and dx, 0084h
        show 'the null device', dx
        mov si, name
        dos 6C00h, 2, 0, 10h
        show 'open or create', cx
        ret
name:   db 'OTHER.TXT', 0
