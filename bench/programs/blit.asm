; A game's worst case for keyframes: every frame of mode 13h is drawn anew in memory, and then copied to the screen.
; The arrows turn the pattern.
;     nasm blit.asm -o blit.com
        cpu 186
        org 100h

        mov ax, 13h
        int 10h
        mov ax, cs
        add ax, 1000h                   ; the next 64 KB are the back buffer
        mov ds, ax
        mov bp, 3                       ; the pattern's step from one pair of pixels to the next

frame:  push ds
        pop es
        xor di, di
        mov ax, bx
.pair:  add ax, bp
        adc al, ah
        stosw
        cmp di, 320 * 200
        jb .pair
        inc bx

        mov dx, 3DAh
.wait:  in al, dx
        test al, 8
        jz .wait
        push 0A000h
        pop es
        xor si, si
        xor di, di
        mov cx, 320 * 200 / 2
        rep movsw

        mov ah, 1
        int 16h
        jz frame
        mov ah, 0
        int 16h
        shr ax, 8
        xchg bp, ax
        jmp frame
