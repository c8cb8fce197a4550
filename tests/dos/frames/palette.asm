; Function 10h sets the palette registers and the DAC, and what it reads back is set elsewhere.
%include "scene.inc"

main:   call paint_screen
        for bx, 3 * 256
        call random
        and al, 3Fh
        mov [buffer + bx], al
        next
        bios_with 1012h, 2, 200, buffer
        bios 1010h, 1, 3F05h, 2100h

        mov bx, 9
        mov ax, 1015h
        int 10h
        bios 1010h, 20
        bios_with 1017h, 30, 10, buffer
        bios_with 1012h, 56, 5, buffer + 3

%if COLOURS < 256
        bios_with 1002h, 0, 0, registers
        bios 1000h, 3902h
        bios_with 1009h, 0, 0, buffer
        mov bh, [buffer + 9]
        mov bl, 0
        bios 1000h
        mov bl, 12
        mov ax, 1007h
        int 10h
        mov bl, 3
        bios 1000h
%endif

; With SELECT, the colour select register gives the top 2 or 4 bits of the DAC's address.
%ifdef SELECT
        bios 1013h, (SELECT == 4) << 8
        bios 1013h, (SELECT + SELECT / 4 * 5) << 8 | 1
%endif
%ifdef PIXEL_MASK
        ; DOSBox masks the colour before the palette registers and then skips them, so they are made to change nothing.
        for bl, 16
        mov bh, bl
        bios 1000h
        next
        mov dx, 3C6h
        mov al, PIXEL_MASK
        out dx, al
%endif
        jmp show

registers: db 7, 1, 2, 63, 20, 56, 57, 58, 59, 60, 33, 18, 45, 12, 27, 38, 0
