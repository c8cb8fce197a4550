; A .COM program.
Point   STRUC
X       DW      1
Y       DB      4 DUP (2)
Point   ENDS
Count   EQU     3
Step    =       2
Code    SEGMENT
        ASSUME  CS:Code, DS:Code
        ORG     80h
Tail    LABEL   BYTE
        ORG     100h
Start:  jmp     Begin
Spot    Point   <5>
Words   LABEL   WORD
        DB      1, 2, 3, 4
        EVEN
        COMMENT *
Hidden: nop
        *
Begin:
        IF      Count EQ 4
Never:  nop
        ELSE
        mov     cx, Count
        ENDIF
        .XLIST
        inc     bx
        .LIST
        inc     bx
        PAGE
        mov     ax, es:Words[bx]        ; a comment that is long enough to go past the right edge of the page, and then some more again
        ret
Big     DD      12345678h
Real    DQ      1.5
Ten     DT      12
Rest    DB      100 DUP (?)
Code    ENDS
        END     Start
