; Adds up a table of prices, and prints a line.
        TITLE   Shop
        INCLUDE SHOP.INC

Data    SEGMENT PARA PUBLIC 'DATA'
        PUBLIC  Total
Prices  DW      10, 20, 300h
Total   DW      ?
Message DB      'The prices have all been added up, and this line is long.', 13, 10, '$'
Grid    DB      3 DUP (1, 2 DUP (7))
Buffer  DB      40 DUP (?)
Hook    DD      Show
Data    ENDS

Code    SEGMENT PARA PUBLIC 'CODE'
        ASSUME  CS:Code, DS:Data
        PUBLIC  Main
Main    PROC    FAR
        mov     ax, Data
        mov     ds, ax
        call    Sum
        call    FAR PTR Show
        Leave0  0
Main    ENDP

Sum     PROC    NEAR
        mov     si, OFFSET Prices
        mov     cx, 3
Again:  lodsw
        add     Total, ax
        loop    Again
        mov     cs:Saved, ax
        rep     movsb
        ret
Sum     ENDP
Saved   DW      0
Code    ENDS

Screen  SEGMENT BYTE PUBLIC 'CODE'
        ASSUME  CS:Screen
        PUBLIC  Show
Show    PROC    FAR
        mov     dx, OFFSET Message
        Dos     9
        REPT    2
        nop
        ENDM
        INCLUDE DONE.INC
Show    ENDP
Screen  ENDS

Pile    SEGMENT PARA STACK 'STACK'
Room    DW      64 DUP (?)
Pile    ENDS
        END     Main
