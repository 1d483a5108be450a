| void kit_draw_shapes(const kit_shapes *shapes), for shapes.h: three instructions a rectangle.
| SPDX-License-Identifier: 0BSD
        .section .text.kit_draw_shapes
        .globl  kit_draw_shapes
kit_draw_shapes:
        movem.l %d2-%d5,-(%sp)
        move.l  20(%sp),%a0
        bra.s   3f
1:      moveq   #80,%d0                 | the pen
        trap    #15
        moveq   #81,%d0                 | and the fill
        trap    #15
        movem.w (%a0)+,%d0/%d5          | the task, and how many shapes
2:      movem.w (%a0)+,%d1-%d4
        trap    #15
        dbra    %d5,2b
3:      move.l  (%a0)+,%d1              | the next colour; KIT_CLEAR is negative
        bpl.s   1b
        movem.l (%sp)+,%d2-%d5
        rts
