| Where a C program begins. EASy68K fills memory with $FF, and C expects variables to start as zero.
| SPDX-License-Identifier: 0BSD
        .section .text.kit_entry
        .globl  kit_entry
kit_entry:
        move.l  #kit_stack_top,%sp
        lea     kit_bss_start,%a0
        lea     kit_heap_start,%a1
        bra.s   2f
1:      clr.l   (%a0)+
2:      cmp.l   %a1,%a0
        bcs.s   1b
        jsr     main
        moveq   #9,%d0                  | task 9 ends the program
        trap    #15
