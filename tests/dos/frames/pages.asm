; The BIOS draws on page 1 while page 0 shows, and then shows it. What is drawn on page 0 must stay there.
%include "scene.inc"

%if IS_TEXT
PAGE_BYTES equ 800h * COLUMNS / 40
%elif HEIGHT == 200
PAGE_BYTES equ 2000h * COLUMNS / 40
%else
PAGE_BYTES equ 8000h
%endif

main:   call paint_screen
        mov di, PAGE_BYTES
        mov cx, PITCH
%if IS_TEXT
        mov dx, ROWS - 5
%else
        mov dx, HEIGHT - 40
%endif
        call paint
%if !IS_TEXT
        bios_with 1121h, 0, CELL, ROWS, font
        for cx, 150
        bios 0C0Eh, 100h, cx, cx
        bios 0C0Ch, 0, cx, 190
        next
%endif
        bios 0200h, 100h, 0, 22 << 8 | 4
        bios 0200h, 0, 0, 23 << 8 | 9
        bios 0900h | 'P', 10Ah, 12
        bios 0501h
        bios 0900h | 'Q', 00Dh, 20
        bios 0900h | 'R', 10Bh, 3
        bios 0602h, 0400h, 3 << 8 | 20, 12 << 8 | 33
        jmp show
