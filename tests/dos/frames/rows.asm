; Text with characters of LINES lines. The teletype must scroll at the new last row.
%include "scene.inc"

main:   bios_with 1110h, CELL << 8, 256, 0, font
        bios 0100h, 0, 2000h
        call paint_screen
        ; A new row has the attribute at the cursor, but in DOSBox always 07h. Here they are the same.
        bios 0600h, 0700h, (ROWS - 1) << 8, (ROWS - 1) << 8 | COLUMNS - 1
        bios 0200h, 0, 0, (ROWS - 2) << 8 | 50
        for bl, 200
        lea ax, [bx + 40]
        mov ah, 0Eh
        mov bh, 0
        int 10h
        next
        jmp show
