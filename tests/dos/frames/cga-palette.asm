; Function 0Bh chooses the BACKGROUND, whose bit 4 brightens the other colours, and one of the CGA's two PALETTEs.
%include "scene.inc"

main:   call paint_screen
        bios 0B00h, BACKGROUND
        bios 0B00h, 100h | PALETTE
        jmp show
