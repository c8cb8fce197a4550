; An unchained mode of ACROSS by DOWN pixels, with a line drawn a pixel at a time and a block copied through the latches.
; With PAGE, it is drawn on that page, which is then shown.
%define UNCHAINED
%include "scene.inc"
%include "unchained.inc"

%ifndef PAGE
%define PAGE 0
%endif
ROW     equ ACROSS / 4
ORIGIN  equ PAGE * ROW * DOWN

main:   resize ACROSS, DOWN
        mov di, ORIGIN
        mov cx, ROW
        mov dx, DOWN
        call paint

        for bx, DOWN
        imul cx, bx, 5
        shr cx, 3
        imul di, bx, ROW
        mov ax, cx
        shr ax, 2
        add di, ax
        and cl, 3
        mov al, 1
        shl al, cl
        set SEQUENCER, 2, al
        mov byte [es:ORIGIN + di], 15
        next

        ; The last rows of the block leave two planes alone.
        set SEQUENCER, 2, 0Fh
        set GRAPHICS, 5, 41h
        for bx, 70
        cmp bx, 50
        jb .copy
        set SEQUENCER, 2, 0101b
.copy:  imul si, bx, ROW
        add si, ORIGIN + 3 * ROW + 1
        lea di, [si + 101 * ROW + 46]
        mov cx, 25
        es rep movsb
        next

        start_address ORIGIN
        jmp show
