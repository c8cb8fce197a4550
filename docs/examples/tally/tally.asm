; Counts the words in a line that is typed. It has three faults, which docs/dos-debugging.md finds.
        cpu     8086
        org     100h

start:  call    read_line
        call    count_words
        mov     ax, [words]
        call    print_count
        mov     ax, 4C00h
        int     21h

read_line:
        mov     di, line
.key:   mov     ah, 08h
        int     21h
        cmp     al, 13
        je      .done
        stosb
        jmp     .key
.done:  mov     byte [di], 0
        ret

count_words:
        mov     si, line
.gap:   cmp     byte [si], ' '
        jne     .word
        inc     si
        jmp     .gap
.word:  cmp     byte [si], 0
        je      .done
        inc     word [words]
        call    skip_word
        jmp     .gap
.done:  ret

skip_word:
        cmp     byte [si], ' '
        jbe     .done
        inc     si
        jmp     skip_word
.done:  ret

print_count:
        push    dx
        mov     dx, none
        test    ax, ax
        jz      .none
        call    print_number
        mov     dx, suffix
        mov     ah, 09h
        int     21h
        pop     dx
        ret
.none:  mov     ah, 09h
        int     21h
        ret

print_number:
        xor     dx, dx
        div     word [ten]
        push    dx
        test    ax, ax
        jz      .digit
        call    print_number
.digit: pop     dx
        add     dl, '0'
        mov     ah, 02h
        int     21h
        ret

ten:    dw      10
none:   db      'No words$'
suffix: db      ' words$'
line:   times 16 db 0
words:  dw      0
