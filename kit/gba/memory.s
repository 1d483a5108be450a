@ What gcc calls to copy or clear a structure, even in a program with no C library. Link your own to replace them.
@ SPDX-License-Identifier: 0BSD
    .syntax unified
    .thumb

    .section .text.memcpy, "ax", %progbits
    .weak   memcpy, memmove
    .type   memcpy, %function
    .type   memmove, %function
memmove:
    cmp     r0, r1
    bhi     memcpy
    push    {r0}                        @ to a lower address, it is safe to go upwards
    adds    r2, r1
    b       2f
1:  ldrb    r3, [r1]
    strb    r3, [r0]
    adds    r0, #1
    adds    r1, #1
2:  cmp     r1, r2
    bne     1b
    pop     {r0}
    bx      lr
1:  ldrb    r3, [r1, r2]
    strb    r3, [r0, r2]
memcpy:
    subs    r2, #1
    bcs     1b
    bx      lr

    .section .text.memset, "ax", %progbits
    .weak   memset
    .type   memset, %function
1:  strb    r1, [r0, r2]
memset:
    subs    r2, #1
    bcs     1b
    bx      lr
