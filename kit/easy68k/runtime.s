| What gcc's code calls without being asked. Debian's libgcc has these too, but in 68020 instructions.
| Arguments are on the stack, the result is in D0, and only D0, D1, A0 and A1 may change.
| SPDX-License-Identifier: 0BSD

        .macro  routine name
        .section .text.\name
        .globl  \name
\name:
        .endm

        routine memset
        move.l  4(%sp),%a0
        move.l  8(%sp),%d1
        move.l  12(%sp),%d0
        cmp.l   #32,%d0
        bcs.s   5f
        btst    #0,7(%sp)               | a long at an odd address is a fault
        beq.s   1f
        move.b  %d1,(%a0)+
        subq.l  #1,%d0
1:      lsl.w   #8,%d1                  | the byte, four times over
        move.b  11(%sp),%d1
        move.w  %d1,%a1
        swap    %d1
        move.w  %a1,%d1
        bra.s   3f
2:      .rept   4
        move.l  %d1,(%a0)+
        .endr
3:      sub.l   #16,%d0
        bcc.s   2b
        add.w   #16,%d0
        bra.s   5f
4:      move.b  %d1,(%a0)+
5:      dbra    %d0,4b
        jmp     return_first

| A byte at a time, since either address may be odd.
        routine memmove
        .globl  memcpy
memcpy: movem.l 4(%sp),%a0-%a1
        move.l  12(%sp),%d0
        cmp.l   %a1,%a0
        bls.s   2f
        add.l   %d0,%a0                 | to a higher address: from the end, in case they overlap
        add.l   %d0,%a1
        bra.s   4f
1:      move.b  (%a1)+,(%a0)+
2:      dbra    %d0,1b
        sub.l   #0x10000,%d0            | DBRA counts only the low word
        bpl.s   1b
        bra.s   return_first
3:      move.b  -(%a1),-(%a0)
4:      dbra    %d0,3b
        sub.l   #0x10000,%d0
        bpl.s   3b
return_first:
        move.l  4(%sp),%d0
        move.l  %d0,%a0                 | gcc takes a pointer from A0
        rts

        routine memcmp
        movem.l 4(%sp),%a0-%a1
        move.l  12(%sp),%d1
        moveq   #0,%d0
1:      subq.l  #1,%d1
        bcs.s   2f
        cmpm.b  (%a1)+,(%a0)+
        beq.s   1b
        scs     %d0                     | -1 if the first is less, else 1
        or.b    #1,%d0
        ext.w   %d0
        ext.l   %d0
2:      rts

| (a1 a0) x (b1 b0) is a0 b0, plus a1 b0 + a0 b1 in the high word.
        routine __mulsi3
        move.w  4(%sp),%d0
        mulu.w  10(%sp),%d0
        move.w  6(%sp),%d1
        mulu.w  8(%sp),%d1
        add.w   %d0,%d1
        swap    %d1
        clr.w   %d1
        move.w  6(%sp),%d0
        mulu.w  10(%sp),%d0
        add.l   %d1,%d0
        rts

| Divides D0 by D1, unsigned. The quotient is in D0 and the remainder in D1.
        .section .text.divide
divide: movem.l %d2-%d3,-(%sp)
        move.l  %d1,%d2
        moveq   #0,%d1
        cmp.l   #0xFFFF,%d2
        bhi.s   1f
        swap    %d0                     | a small divisor: long division, a word at a time
        move.w  %d0,%d1
        divu.w  %d2,%d1
        move.w  %d1,%d0
        swap    %d0
        move.w  %d0,%d1
        divu.w  %d2,%d1
        move.w  %d1,%d0
        clr.w   %d1
        swap    %d1
        bra.s   4f
1:      swap    %d0                     | a large one: a bit at a time, for the 16 that the quotient can have
        move.w  %d0,%d1
        clr.w   %d0
        moveq   #15,%d3
2:      add.l   %d0,%d0
        addx.l  %d1,%d1
        cmp.l   %d2,%d1
        bcs.s   3f
        sub.l   %d2,%d1
        addq.w  #1,%d0
3:      dbra    %d3,2b
4:      movem.l (%sp)+,%d2-%d3
        rts

| The same for the caller's two arguments without their signs.
divide_sizes:
        move.l  8(%sp),%d0
        bpl.s   1f
        neg.l   %d0
1:      move.l  12(%sp),%d1
        bpl.s   divide
        neg.l   %d1
        bra.s   divide

        routine __udivsi3
        movem.l 4(%sp),%d0-%d1
        jmp     divide

        routine __umodsi3
        movem.l 4(%sp),%d0-%d1
        jsr     divide
        move.l  %d1,%d0
        rts

        routine __divsi3
        jsr     divide_sizes
        move.l  4(%sp),%d1
        move.l  8(%sp),-(%sp)
        eor.l   %d1,(%sp)+              | negative if the signs differ
        bpl.s   1f
        neg.l   %d0
1:      rts

        routine __modsi3
        jsr     divide_sizes
        move.l  %d1,%d0
        tst.l   4(%sp)                  | a remainder has the dividend's sign
        bpl.s   1f
        neg.l   %d0
1:      rts
