; The second module of SMALL.
        .MODEL  SMALL
        .DATA
Calls   DW      0
        .DATA?
Last    DW      ?
        .CODE
        PUBLIC  Twice
Twice   PROC
        inc     Calls
        add     ax, ax
        mov     Last, ax
        ret
Twice   ENDP
; What the linker adds to floating-point instructions, to make them the emulator's.
        PUBLIC  FIDRQQ, FIWRQQ
FIDRQQ  EQU     5C32h
FIWRQQ  EQU     0A23Dh
        END
