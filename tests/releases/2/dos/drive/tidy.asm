; Makes every kind of change to its drive, and writes to standard output and to standard error.
        cpu 8086
        org 100h
        mov dx, gone
        mov ah, 41h
        int 21h
        mov dx, made
        mov ah, 39h
        int 21h
        mov dx, old
        mov di, new
        mov ah, 56h
        int 21h
        mov dx, notes
        mov di, kept
        mov ah, 56h
        int 21h
        mov ah, 08h
        int 21h
        mov [key], al
        mov dx, log
        xor cx, cx
        mov ah, 3Ch
        int 21h
        mov bx, ax
        call say
        mov ah, 3Eh
        int 21h
        mov bx, 1
        call say
        mov bx, 2
        call say
        mov ax, 4C03h
        int 21h
say:    mov dx, key
        mov cx, 3
        mov ah, 40h
        int 21h
        ret
gone:   db 'GONE.TXT', 0
made:   db 'MADE', 0
old:    db 'OLD', 0
new:    db 'NEW', 0
notes:  db 'NOTES.TXT', 0
kept:   db 'MADE\KEPT.TXT', 0
log:    db 'NEW\LOG.TXT', 0
key:    db '?', 13, 10
