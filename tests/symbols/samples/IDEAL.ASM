; TASM's own syntax, and a false branch that starts as the true one does.
        IDEAL
        MODEL   small
        STACK   100h
        P386
STRUC   Pair
Low1    dw      1
High1   dd      2
ENDS    Pair
        DATASEG
Wide    dd      5
Pairs   Pair    3 dup (<>)
        UDATASEG
Count   dw      ?
        CODESEG
PROC    Step
        IF      0
        inc     [Count]
        cli
        ELSE
        inc     [Count]
        ENDIF
@@done: ret
ENDP    Step
Start:  mov     ax, @data
        mov     ds, ax
        mov     eax, [Wide]
        call    Step
        EXITCODE
        END     Start
