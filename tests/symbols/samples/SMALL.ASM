; Simplified segments, and floating point that the linker may change.
        DOSSEG
        .MODEL  SMALL
        .STACK  100h
        .DATA
Half    DD      0.5
Text    DB      'ok$'
        .DATA?
Result  DW      ?
Table   DW      20 DUP (?)
        .CONST
Seven   DW      7
        .CODE
        EXTRN   Twice:NEAR
Start:  mov     ax, @data
        mov     ds, ax
        fld     Half
        fistp   Result
        fwait
        mov     ax, Seven
        call    Twice
        call    FAR PTR Away
Store:  mov     Table + 2, ax
        jc      Store
        mov     ax, 4C00h
        int     21h
Away    PROC    FAR
        ret
Away    ENDP
        END     Start
