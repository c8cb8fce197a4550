; Function 08h tells characters from their pixels. What it gives for the first rows is written again below them.
%include "scene.inc"

main:   bios_with 1121h, 0, CELL, ROWS, font
        bios_with 1120h, 0, 0, 0, font + 128 * CELL
        for cl, 255
        mov dl, cl
        and dl, 31
        mov dh, cl
        shr dh, 5
        bios 0200h, 0
        mov al, cl
        mov ah, 09h
        bios ax, 15 & (COLOURS - 1), 1
        mov bh, 0
        mov ah, 08h
        int 10h
        add dx, 10 << 8 | 5
        mov ah, 02h
        bios ax, 0
        mov ah, 09h
        bios ax, 2, 1
        next
        jmp show
