; A mode as the BIOS leaves it, filled by writing to memory.
%include "scene.inc"

main:   call paint_screen
%if MODE == 7
        ; DOSBox also underlines on a lit background, which a VGA does not, so only the MDA's attributes are used.
        for bx, ROWS * COLUMNS
        imul si, bx, 2
        shr bx, 2
        and bx, 7
        mov al, [attributes + bx]
        mov [es:si + 1], al
        next
%elif MODE == 0Fh
        ; Only colours 0, 1 and 5 are kept: 4 blinks, and DOSBox does not turn off planes 1 and 3.
        mov di, 0
        mov cx, HEIGHT * PITCH
        set SEQUENCER, 2, 1010b
        mov al, 0
        rep stosb
        set SEQUENCER, 2, 0100b
        set GRAPHICS, 3, 08h            ; AND with the latches, so plane 2 keeps only what plane 0 has
        for di, HEIGHT * PITCH
        mov al, [es:di]
        stosb
        next
%endif
        jmp show

attributes: db 07h, 01h, 0Fh, 70h, 09h, 00h, 07h, 0F0h
