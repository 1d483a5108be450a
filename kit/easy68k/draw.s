| Draws the cutouts of cutout.h.
| SPDX-License-Identifier: 0BSD

| A0 is the cutout. With `moved`, D6 and D7 are added to each x and y.
        .macro  draw moved
        bra.s   3f
1:      moveq   #80,%d0                 | the pen
        trap    #15
        moveq   #81,%d0                 | and the fill
        trap    #15
        movem.w (%a0)+,%d0/%d5          | the task, and how many shapes
2:      movem.w (%a0)+,%d1-%d4
        .if     \moved
        add.w   %d6,%d1
        add.w   %d7,%d2
        add.w   %d6,%d3
        add.w   %d7,%d4
        .endif
        trap    #15
        dbra    %d5,2b
3:      move.l  (%a0)+,%d1              | the next colour; KIT_CLEAR is negative
        bpl.s   1b
        .endm

        .section .text.kit_draw_cutout
        .globl  kit_draw_cutout
kit_draw_cutout:
        movem.l %d2-%d7,-(%sp)
        move.l  28(%sp),%a0
        movem.l 32(%sp),%d6-%d7
        draw    1
        movem.l (%sp)+,%d2-%d7
        rts

        .section .text.kit_draw_in_place
        .globl  kit_draw_in_place
kit_draw_in_place:
        movem.l %d2-%d5,-(%sp)
        move.l  20(%sp),%a0
        draw    0
        movem.l (%sp)+,%d2-%d5
        rts
