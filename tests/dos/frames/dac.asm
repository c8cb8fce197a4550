; The 64 colours that the BIOS gives mode FROM, read from the DAC's ports and written back in a mode that can show all.
%include "scene.inc"

main:   bios FROM
%ifdef GREY
        bios 101Bh, 5, 55
%endif
        mov dx, 3C7h
        mov al, 0
        out dx, al
        mov dx, 3C9h
        for bx, 3 * 64
        in al, dx
        mov [buffer + bx], al
        next

        bios MODE
        call paint_screen
        mov dx, 3C8h
        mov al, 0
        out dx, al
        inc dx
%rep 4
        mov si, buffer
        mov cx, 3 * 64
        rep outsb
%endrep
        jmp show
