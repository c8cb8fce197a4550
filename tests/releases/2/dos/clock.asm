; Draws the timer's count after each of several kinds of work, so its picture changes with a single clock.
        org 100h
        mov al, 34h
        out 43h, al
        xor al, al
        out 40h, al
        out 40h, al
        mov ax, 0B800h
        mov es, ax
        mov di, 800
        mov bp, 6
round:  mov cx, 9000
sums:   add ax, cx
        mul cx
        rol dx, 3
        loop sums
        call stamp
        push di
        mov si, 100h
        mov di, 3840
        mov cx, 40
        rep movsw
        pop di
        call stamp
        mov dx, dot
        mov ah, 09h
        int 21h
        call stamp
        mov ax, 0E2Bh
        xor bx, bx
        int 10h
        call stamp
        mov dx, name
        xor cx, cx
        mov ah, 3Ch
        int 21h
        mov bx, ax
        mov cx, 300
        mov dx, 100h
        mov ah, 40h
        int 21h
        mov ah, 3Eh
        int 21h
        call stamp
        mov ah, 2Ch
        int 21h
        fninit
        fnstsw [spare]
        call stamp
        mov ah, 01h
        int 16h
        call stamp
        mov ah, 08h
        int 21h
        call stamp
        add di, 80
        dec bp
        jnz round
        ret
stamp:  xor al, al
        out 43h, al
        in al, 40h
        mov dl, al
        in al, 40h
        mov dh, al
        mov cx, 4
.digit: rol dx, 4
        mov al, dl
        and al, 0Fh
        add al, 90h
        daa
        adc al, 40h
        daa
        mov ah, 0Fh
        stosw
        loop .digit
        inc di
        inc di
        ret
dot:    db '.$'
name:   db 'CLOCK.TMP', 0
spare:  dw 0
