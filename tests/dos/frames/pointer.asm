; The mouse driver's pointer, with the scene's own masks. It is shown in one place and then moved, and must leave no trace.
%include "scene.inc"

%macro mouse 1-4 0, 0, 0
        mov bx, %2
        mov cx, %3
        mov dx, %4
        mov ax, %1
        int 33h
%endmacro

main:   call paint_screen
        mouse 00h
%if IS_TEXT
        mouse 0Ah, 0, 0F0FFh, 6E01h
%else
        push cs
        pop es
        mouse 09h, 3, 5, masks
%endif
        mouse 04h, 0, 400, 40
        mouse 01h
        mouse 04h, 0, X, Y
        jmp show

; The screen mask and the cursor mask. Between them they clear, set, keep and invert.
masks:  times 8 dw 00FFh
        times 8 dw 0F00Fh
%assign n 0
%rep 16
        dw 0FFFFh >> n ^ 8001h
%assign n n + 1
%endrep
