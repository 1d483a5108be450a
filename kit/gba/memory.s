@ What gcc calls to copy or clear a structure, even in a program with no C library. Link your own to replace them.
@ Where the addresses and the size are even they move halfwords, so they work on the palette and on video memory.
@ SPDX-License-Identifier: 0BSD
    .syntax unified
    .thumb

@ Goes to `label` if r0, r2 or `other` is odd.
    .macro  if_odd other, label
    movs    r3, r0
    orrs    r3, r2
    orrs    r3, \other
    lsrs    r3, #1
    bcs     \label
    .endm

@ Each copies r2 bytes from r1 to r0, in steps of `size`, and returns.
    .macro  copy_down load, store, size
    b       2f
1:  \load   r3, [r1, r2]
    \store  r3, [r0, r2]
2:  subs    r2, #\size
    bcs     1b
    bx      lr
    .endm

    .macro  copy_up load, store, size
    adds    r1, r2                      @ both point past their ends, and r2 rises to 0
    mov     r12, r0
    adds    r0, r2
    negs    r2, r2
    beq     2f
1:  \load   r3, [r1, r2]
    \store  r3, [r0, r2]
    adds    r2, #\size
    bne     1b
2:  mov     r0, r12
    bx      lr
    .endm

    .section .text.memcpy, "ax", %progbits
    .weak   memcpy
    .type   memcpy, %function
memcpy:
.Ldownwards:
    if_odd  r1, 3f
    copy_down ldrh, strh, 2
3:  copy_down ldrb, strb, 1

    .weak   memmove
    .type   memmove, %function
memmove:
    cmp     r0, r1
    bhi     .Ldownwards
    if_odd  r1, 3f
    copy_up ldrh, strh, 2
3:  copy_up ldrb, strb, 1

    .section .text.memset, "ax", %progbits
    .weak   memset
    .type   memset, %function
memset:
    if_odd  r0, 4f
    lsls    r1, #24                     @ the byte, twice
    lsrs    r3, r1, #8
    orrs    r1, r3
    lsrs    r1, #16
    b       2f
1:  strh    r1, [r0, r2]
2:  subs    r2, #2
    bcs     1b
    bx      lr
3:  strb    r1, [r0, r2]
4:  subs    r2, #1
    bcs     3b
    bx      lr
