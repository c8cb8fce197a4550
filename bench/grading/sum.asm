; Asks for two numbers and prints their sum. Each of these definitions gives it a fault of a student's:
; WRONG, HANGS, STOPS, CRASHES, FLOODS, PROTECTED and STAYS.

        org 100h

        mov dx, question
        call print
%ifdef HANGS
hang:   inc word [counter]
        jmp hang
%elifdef STOPS
        jmp $
%elifdef CRASHES
        jmp 9000h:0
%elifdef FLOODS
flood:  call print
        jmp flood
%elifdef PROTECTED
        lmsw ax
%endif
        call read
        push bx
        call read
        mov dx, answer
        call print
        pop ax
        add ax, bx
%ifdef WRONG
        mov cx, 10
        mul cx
%endif
        call number
        mov dx, newline
        call print
%ifdef STAYS
stay:   call read
        jmp stay
%endif
        mov ax, 4C00h
        int 21h

print:  mov ah, 09h
        int 21h
        ret

; Reads digits into BX, up to a blank or Enter.
read:   xor bx, bx
.digit: mov ah, 01h
        int 21h
        sub al, '0'
        jb .done
        cbw
        xchg ax, bx
        mov cx, 10
        mul cx
        add bx, ax
        jmp .digit
.done:  ret

; Prints AX.
number: xor dx, dx
        mov cx, 10
        div cx
        push dx
        or ax, ax
        jz .last
        call number
.last:  pop dx
        add dl, '0'
        mov ah, 02h
        int 21h
        ret

question: db 'Numbers? $'
answer:   db 10, 'Sum = $'
newline:  db 13, 10, '$'
counter:  dw 0
