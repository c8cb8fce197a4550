; DOS writes a part of the screen to a file, and reads it straight back into another part.
%include "scene.inc"

BYTES   equ 60 * PITCH + 11

%macro dos 3
        mov cx, %2
        mov dx, %3
        mov ax, %1
        int 21h
%endmacro

main:   call paint_screen
        dos 3C00h, 0, name
        xchg bx, ax
        push es
        pop ds
%if IS_PLANAR
        ; The bytes must go through the VGA's logic, as the processor's own do.
        set GRAPHICS, 4, 2
        set SEQUENCER, 2, 1011b
%endif
        dos 4000h, BYTES, 3
        dos 4200h, 0, 0
        dos 3F00h, BYTES, 99 * PITCH + 22
        dos 3E00h, 0, 0
        push cs
        pop ds
        jmp show

name:   db 'SCREEN.BIN', 0
