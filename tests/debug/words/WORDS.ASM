; Counts the words in a line, in two code segments. An empty line, a long line and a tab each meet a fault.
DATA    SEGMENT
ten     DW      10
none    DB      'No words$'
suffix  DB      ' words$'
line    DB      16 DUP (0)
words   DW      0
DATA    ENDS

STACK   SEGMENT STACK
        DB      256 DUP (?)
STACK   ENDS

SHOW    SEGMENT
        ASSUME  CS:SHOW, DS:DATA
print_count PROC FAR
        push    dx
        mov     dx, OFFSET none
        test    ax, ax
        jz      no_words
        xor     dx, dx
        div     ten
        add     dl, '0'
        mov     ah, 02h
        int     21h
        mov     dx, OFFSET suffix
        mov     ah, 09h
        int     21h
        pop     dx
        ret
no_words:
        mov     ah, 09h
        int     21h
        ret                             ; FAULT: DX is still on the stack
print_count ENDP
SHOW    ENDS

MAIN    SEGMENT
        ASSUME  CS:MAIN, DS:DATA, ES:DATA
start   PROC
        mov     ax, DATA
        mov     ds, ax
        mov     es, ax
        call    read_line
        call    count_words
        mov     ax, words
        call    print_count
        mov     ax, 4C00h
        int     21h
start   ENDP

read_line PROC
        mov     di, OFFSET line
key:    mov     ah, 08h
        int     21h
        cmp     al, 13
        je      entered
        stosb                           ; FAULT: nothing limits the length
        jmp     key
entered:
        mov     BYTE PTR [di], 0
        ret
read_line ENDP

count_words PROC
        mov     si, OFFSET line
gap:    cmp     BYTE PTR [si], ' '
        jne     found
        inc     si
        jmp     gap
found:  cmp     BYTE PTR [si], 0
        je      counted
        inc     words
letter: cmp     BYTE PTR [si], ' '
        jbe     gap                     ; FAULT: a tab ends a word, and is never passed
        inc     si
        jmp     letter
counted:
        ret
count_words ENDP
MAIN    ENDS
        END     start
