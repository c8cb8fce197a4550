; Glyphs are read and written in plane 2, with odd/even turned off and then on again.
%include "scene.inc"

main:   call paint_screen
        push 0A000h
        pop es
        set SEQUENCER, 2, 04h
        set SEQUENCER, 4, 07h
        set GRAPHICS, 4, 2
        set GRAPHICS, 5, 00h
        set GRAPHICS, 6, 04h
        for bx, 32 * 128
        mov al, [es:bx + 32 * 100 + 3]
        and al, 3Ch
        mov [es:bx], al
        next
        set SEQUENCER, 2, 03h
        set SEQUENCER, 4, 03h
        set GRAPHICS, 4, 0
        set GRAPHICS, 5, 10h
        set GRAPHICS, 6, 0Eh
        bios 0600h, 1E00h, 3 << 8 | 5, 6 << 8 | 30
        jmp show
