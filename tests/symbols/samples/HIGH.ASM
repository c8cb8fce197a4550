; What MASM 6 writes by itself.
        .MODEL  SMALL, C
        .STACK  200h
        .DATA
Count   WORD    3
Text    BYTE    'A text that needs more than one row of bytes', 0
Pairs   WORD    1, 2,
                3, 4
Grid    BYTE    3 DUP (1, 2 DUP (7))
Where   DWORD   Text
        .DATA?
Result  WORD    ?
        .CODE
Triple  PROC    USES bx, value:WORD
        mov     bx, value
        imul    bx
        ret
Triple  ENDP
        .STARTUP
        INVOKE  Triple, Count
        .IF     ax > 5
        mov     Result, ax
        .ENDIF
        mov     WORD PTR es:Result[bx + si], 1234h
        .EXIT   0
        END
