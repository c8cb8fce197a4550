; The BIOS scrolls windows up (06h) and down (07h), and clears them.
%include "scene.inc"

; AX, the colour of new rows, and the window's top, left, bottom and right.
%macro window 6
%if IS_CGA
        ; Here BH is a byte of pixels.
        bios %1, (%2 & (COLOURS - 1)) * (255 / (COLOURS - 1)) << 8, %3 << 8 | %4, %5 << 8 | %6
%elif IS_TEXT
        bios %1, %2 << 12 | 100h, %3 << 8 | %4, %5 << 8 | %6
%else
        bios %1, %2 << 8, %3 << 8 | %4, %5 << 8 | %6
%endif
%endmacro

main:   call paint_screen
        window 0601h, 0, 0, 0, ROWS - 1, COLUMNS - 1
        window 0603h, 5, 1, 3, 11, 15
        window 0702h, 14, 4, 12, 17, 30
        window 0600h, 3, 19, 1, 21, 8
        window 0700h, 9, 2, 33, 3, 37
        window 0701h, 7, 14, COLUMNS - 5, ROWS - 1, COLUMNS - 1
        window 0604h, 11, 19, 20, 22, 25
        jmp show
