; Write mode WRITE_MODE, in a grid. Each row has one of the 32 pairs of function and rotation.
; Each cell has its own set/reset, enable, bit mask and map mask, and loads the latches from a row of noise.
%include "scene.inc"

CELL_LINES equ HEIGHT / 32

main:   call paint_screen
        change GRAPHICS, 5, 0FCh, WRITE_MODE
        for bx, 32
        set GRAPHICS, 3, bl
        imul di, bx, CELL_LINES * PITCH
        for si, PITCH / 4
        imul ax, si, 4
        add di, ax
        call choose_masks
        for bp, CELL_LINES - 1
        imul ax, bp, PITCH
        add di, ax
        mov al, [es:(HEIGHT - 1) * PITCH + bp + si]
        call random
        stosw
        ; This one reads, and so loads the latches from where it writes.
        xchg [es:di], al
        next
        next
        next
        jmp show

; The first four columns leave out the bit mask, and the first eight the map mask.
choose_masks:
        call random
        and al, 0Fh
        set GRAPHICS, 0, al
        call random
        and al, 0Fh
        set GRAPHICS, 1, al
        set GRAPHICS, 8, 0FFh
        set SEQUENCER, 2, 0Fh
        cmp si, 4
        jb .done
        call random
        set GRAPHICS, 8, al
        cmp si, 8
        jb .done
        call random
        and al, 0Fh
        set SEQUENCER, 2, al
.done:  ret
