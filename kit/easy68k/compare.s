| The inner loops of picture.c, at two instructions a comparison, which gcc does not find.
| SPDX-License-Identifier: 0BSD

| int32_t kit_matching_bytes(first, second, most): how many are equal before one differs.
        .section .text.kit_matching_bytes
        .globl  kit_matching_bytes
kit_matching_bytes:
        movem.l 4(%sp),%a0-%a1
        move.l  12(%sp),%d0
        move.w  %d0,%d1
        cmp.w   %d0,%d1                 | "equal", so that the loop begins
        bra.s   2f
1:      cmpm.b  (%a0)+,(%a1)+
2:      dbne    %d1,1b
        addq.w  #1,%d1                  | those that were not equal or not reached
        sub.w   %d1,%d0
        rts

| int32_t kit_matching_rows(row, step, longs, most): how many of the next rows begin as this one does.
        .section .text.kit_matching_rows
        .globl  kit_matching_rows
kit_matching_rows:
        movem.l %d2-%d4,-(%sp)
        movem.l 16(%sp),%d1-%d4
        move.l  %d1,%a1
        move.l  %d3,%d0
        lsl.l   #2,%d0
        sub.l   %d0,%d2                 | from the end of one row's part to the start of the next's
        add.l   %d0,%a1
        subq.w  #1,%d3
        move.l  %d4,%d0
        cmp.w   %d0,%d4
        bra.s   3f
1:      move.l  16(%sp),%a0
        add.l   %d2,%a1
        move.w  %d3,%d1
2:      cmpm.l  (%a0)+,(%a1)+
        dbne    %d1,2b
3:      dbne    %d4,1b
        addq.w  #1,%d4
        sub.w   %d4,%d0
        movem.l (%sp)+,%d2-%d4
        rts
