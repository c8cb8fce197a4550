; NASM's output for a linker.
        segment code class=CODE
..start:
        mov     ax, data
        mov     ds, ax
        call    far count
        mov     ax, 4C00h
        int     21h
        segment more class=CODE
        global  count
count:  inc     word [calls]
        retf
        segment data class=DATA
flag:   db      0
calls:  dw      0
        segment stack stack class=STACK
pile:   resb    64
