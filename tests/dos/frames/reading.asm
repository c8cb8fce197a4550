; What the two read modes give is drawn in white, below the rows that were read.
%include "scene.inc"

main:   call paint_screen
        ; Mode 0: each plane of the first 16 rows.
        for bx, 4
        set GRAPHICS, 4, bl
        imul di, bx, 16 * PITCH
        add di, 24 * PITCH
        mov si, 0
        mov cx, 16 * PITCH / 2
        es rep movsw
        next

        ; Mode 1: a row of noise, for each colour and each set of planes that count.
        change GRAPHICS, 5, 0FFh, 08h
        for bx, 256
        mov al, bl
        and al, 0Fh
        set GRAPHICS, 2, al
        mov al, bl
        shr al, 4
        set GRAPHICS, 7, al
        imul di, bx, PITCH
        add di, 96 * PITCH
        mov si, 7 * PITCH
        mov cx, PITCH
        es rep movsb
        next
        jmp show
