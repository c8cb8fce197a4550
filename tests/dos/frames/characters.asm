; The BIOS writes characters in the scene's own font, with 09h, 0Ah, 13h and 0Eh.
%include "scene.inc"

%macro move_to 2
        bios 0200h, 0, 0, (%1) << 8 | (%2)
%endmacro

main:   call paint_screen
%if !IS_TEXT
        bios_with 1121h, 0, CELL, ROWS, font
        ; Only the CGA's modes take their upper half from INT 1Fh, so it is given other glyphs.
        bios_with 1120h, 0, 0, 0, font + 5
%endif

        ; Every character, in every colour. The second half has bit 7, which is XOR in most graphics modes.
        for bl, 255
        mov dx, bx
        mov dh, bl
        shr dh, 5
        add dh, 2
        and dl, 31
        add dl, 3
        bios 0200h, 0
        mov al, bl
        add al, 65
        mov ah, 09h
%if !IS_TEXT && COLOURS < 256
        and bl, 80h | (COLOURS - 1)
%endif
        mov bh, 0
        bios ax, bx, 1
        next

        move_to 11, 1
        bios 0900h | 'R', 5 & (COLOURS - 1), 17
        move_to 12, 7
        bios 0A00h | 0C4h, 11 & (COLOURS - 1), 23

        bios_with 1300h, 3 & (COLOURS - 1), words.length, 13 << 8 | COLUMNS - 6, words
        bios_with 1301h, 13 & (COLOURS - 1), words.length, 15 << 8 | 2, words
        bios 0E00h | '1', 1
        bios_with 1302h, 0, pairs.length, 17 << 8 | 9, pairs
        bios 0E00h | '2', 1
        bios_with 1303h, 0, pairs.length, 18 << 8 | 20, pairs
        bios 0E00h | '3', 1

        ; The teletype wraps, obeys its controls, and scrolls.
%if IS_TEXT
        ; A new row has the attribute at the cursor, but in DOSBox always 07h. Here they are the same.
        bios 0600h, 0700h, (ROWS - 1) << 8, (ROWS - 1) << 8 | COLUMNS - 1
%endif
        move_to ROWS - 2, COLUMNS - 5
        for si, typed.length
        mov al, [typed + si]
        mov ah, 0Eh
        bios ax, 15 & (COLOURS - 1)
        next
        jmp show

words:  db 'A string ', 0E1h, 0B0h, ' that wraps'
.length equ $ - words
pairs:
%assign n 1
%rep 12
        db 'a' + 11 * n, n & (COLOURS - 1)
%assign n n + 1
%endrep
.length equ ($ - pairs) / 2
typed:  db 'Over the edge', 8, 8, '_', 13, 'X', 10, 'and up', 0DBh
.length equ $ - typed
