; What the test programs share. Each prints a line for each thing that it tries, and then a test compares the lines.
        cpu 8086
        org 100h
        jmp main

; Sets AX, BX, CX and DX, and calls an interrupt. A text for DX is put in the code, with a zero after it.
%macro ask 2-5 bx, cx, dx
        mov bx, %3
        mov cx, %4
%ifstr %5
        jmp %%over
%%text: db %5, 0
%%over: mov dx, %%text
%else
        mov dx, %5
%endif
        mov ax, %2
        int %1
%endmacro

%macro dos 1-4 bx, cx, dx
        ask 21h, %1, %2, %3, %4
%endmacro

; Prints a title and some words, and changes nothing.
%macro show 1-*
        pushf
        call print_title
        db %1, ':$'
%rep %0 - 1
%rotate 1
        push ax
        mov ax, %1
        call print_word
        pop ax
%endrep
        call print_title
        db 13, 10, '$'
        popf
%endmacro

; Prints the error's code after a call that failed, or else 0.
%macro outcome 1
        push ax
        jc %%failed
        mov ax, 0
%%failed:
        show %1, ax
        pop ax
%endmacro

%macro show_al 1
        mov ah, 0
        show %1, ax
%endmacro

%macro show_bytes 2
        dos 4000h, 1, %2, %1
        show ''
%endmacro

print_title:
        push bp
        mov bp, sp
        push ax
        push dx
        push si
        mov si, [bp + 2]
.next:  cs lodsb
        cmp al, '$'
        je .done
        mov dl, al
        mov ah, 02h
        int 21h
        jmp .next
.done:  mov [bp + 2], si
        pop si
        pop dx
        pop ax
        pop bp
        ret

print_word:
        push bx
        push cx
        push dx
        mov bx, ax
        call print_title
        db ' $'
        mov cx, 0404h
.digit: rol bx, cl
        mov al, bl
        and al, 0Fh
        cmp al, 10
        sbb al, 69h
        das
        mov dl, al
        mov ah, 02h
        int 21h
        dec ch
        jnz .digit
        pop dx
        pop cx
        pop bx
        ret

buffer  equ 4000h
