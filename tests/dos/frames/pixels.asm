; The BIOS writes pixels (0Ch), plain and with XOR, and reads them (0Dh) to make a mirror image.
%include "scene.inc"

main:   call paint_screen
        for si, 48
        for di, 100
        ; Bit 7 asks for XOR in the lower rows, or is a part of the colour if there are 256.
        mov ax, di
        shr ax, 2
        and al, (COLOURS - 1) & 7Fh
        cmp si, 24
        jb .write
        or al, 80h
.write: mov ah, 0Ch
        lea cx, [di + 13]
        add cx, si
        lea dx, [si + 5]
        bios ax, 0

        lea cx, [di + 3]
        lea dx, [si + 30]
        mov bh, 0
        mov ah, 0Dh
        int 10h
        mov cx, WIDTH - 1
        sub cx, di
        mov dx, HEIGHT - 1
        sub dx, si
        mov ah, 0Ch
        bios ax, 0
        next
        next
        jmp show
