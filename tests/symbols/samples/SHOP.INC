; Calls to DOS.
Dos     MACRO   number
        mov     ah, number
        int     21h
        ENDM

Leave0  MACRO   status
        mov     al, status
        Dos     4Ch
        ENDM
