%include "report.inc"
main:   dos 3900h, 0, 0, 'SUB'
        outcome 'make'
        dos 3900h, 0, 0, 'SUB'
        outcome 'make again'
        dos 3B00h, 0, 0, 'NOWHERE'
        outcome 'enter a missing folder'
        dos 3B00h, 0, 0, 'sub'
        mov si, buffer
        dos 4700h, 0, 0, 0
        show_bytes buffer, 4
        dos 3C00h, 0, 0, 'longername.text'
        dos 3E00h, ax
        dos 3C00h, 0, 0, '..\SUB/A.TXT'
        dos 3E00h, ax
        dos 1A00h, 0, 0, buffer
        dos 4E00h, 0, 10h, '*.*'
.found: show_bytes buffer + 1Eh, 1
        dos 4F00h
        jnc .found
        outcome 'search to the end'
        dos 4E00h, 0, 0, 'L???ERNA.T*'
        show_bytes buffer + 1Eh, 13
        dos 4E00h, 0, 0, '*.ZZZ'
        outcome 'search for nothing'
        dos 4E00h, 0, 0, 'NOWHERE\*.*'
        outcome 'search nowhere'
        dos 3B00h, 0, 0, '\'
        dos 3A00h, 0, 0, 'SUB'
        outcome 'remove a full folder'
        mov di, moved
        dos 5600h, 0, 0, 'SUB\A.TXT'
        outcome 'move'
        dos 5600h, 0, 0, 'INPUT.TXT'
        outcome 'rename onto a file'
        dos 4300h, 0, 0, 'SUB'
        and cx, 10h
        show 'attributes', cx
        dos 4100h, 0, 0, 'SUB\A.TXT'
        outcome 'delete a missing file'
        dos 4100h, 0, 0, 'SUB\LONGERNA.TEX'
        dos 3A00h, 0, 0, 'SUB'
        outcome 'remove'
        dos 1900h
        show_al 'drive'
        ret
moved:  db 'MOVED.TXT', 0
