; Bit 3 of the attribute chooses between font blocks 5 and 2, and a part of one is then replaced.
%include "scene.inc"

main:   call make_font
        bios_with 1100h, CELL << 8 | 2, 256, 0, font
        call make_font
        bios_with 1100h, CELL << 8 | 5, 256, 0, font
        bios_with 1100h, CELL << 8 | 2, 26, 'A', font + 3
        bios 1103h, 100110b
        call paint_screen
        jmp show
