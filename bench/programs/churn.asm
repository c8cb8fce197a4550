; The worst case for the page's keyframes: it rewrites 448 KB and the screen for ever, and takes any key.
        org 100h
again:  mov bx, 2000h
block:  mov es, bx
        xor di, di
        mov cx, 8000h
        inc ax
        rep stosw
        push ax
        mov ah, 1
        int 16h
        jz draw
        mov ah, 0
        int 16h
draw:   mov ax, 0B800h
        mov es, ax
        pop ax
        xor di, di
        mov cx, 2000
        rep stosw
        add bx, 1000h
        cmp bx, 9000h
        jb block
        jmp again
