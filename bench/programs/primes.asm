; The workload i8086: each round sieves primes, sorts them by a scrambled key, and folds them into a checksum by division.
; primes.txt is what "nasm -f bin" makes of this, in hexadecimal.
        cpu 8086
        org 100h

ROUNDS  equ 60
LIMIT   equ 4000

        xor bp, bp                      ; the checksum
round:  call sieve
        call sort
        call fold
        dec word [rounds]
        jnz round

        mov cx, 4
digit:  push cx
        mov cl, 4
        rol bp, cl
        mov bx, bp
        and bx, 0Fh
        mov dl, [digits + bx]
        mov ah, 02h
        int 21h
        pop cx
        loop digit
        ret

; Lists each prime, multiplied by a number that the round chooses.
sieve:  mov di, marks
        mov cx, LIMIT
        xor al, al
        rep stosb
        mov di, keys
        mov si, 2
.try:   cmp byte [marks + si], 0
        jne .next
        mov ax, 40503
        add ax, [rounds]
        mul si
        stosw
        mov bx, si
.mark:  mov byte [marks + bx], 1
        add bx, si
        cmp bx, LIMIT
        jb .mark
.next:  inc si
        cmp si, LIMIT
        jb .try
        mov [last], di
        ret

sort:   mov si, keys + 2
.take:  mov ax, [si]
        mov bx, si
.shift: mov dx, [bx - 2]
        cmp dx, ax
        jbe .place
        mov [bx], dx
        dec bx
        dec bx
        cmp bx, keys
        ja .shift
.place: mov [bx], ax
        add si, 2
        cmp si, [last]
        jb .take
        ret

fold:   mov si, keys
.key:   lodsw
        xor dx, dx
        div word [rounds]
        rol bp, 1
        xor bp, ax
        add bp, dx
        cmp si, [last]
        jb .key
        ret

rounds: dw ROUNDS
digits: db '0123456789abcdef'

        section .bss
last:   resw 1
marks:  resb LIMIT
keys:   resw LIMIT
