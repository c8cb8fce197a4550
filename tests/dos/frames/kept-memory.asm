; Mode NEXT is set with bit 7, and so shows what this mode left in memory.
%include "scene.inc"

main:   call paint_screen
        bios 80h | NEXT
        jmp show
