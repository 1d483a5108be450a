@ In place of the console's BIOS, for emulators that need one. It starts a cartridge as an emulator's "skip BIOS" may,
@ with interrupts masked, and has the two services that the kit uses: interrupts, and VBlankIntrWait.
    .syntax unified
    .arm
    .equ    IO, 0x04000000
    .equ    MASKED, 0xC0
    .equ    IRQ_MODE, 0x12
    .equ    SUPERVISOR_MODE, 0x13
    .equ    SYSTEM_MODE, 0x1F

    b       reset
    b       .
    b       wait_for_vblank
    .org    0x18
    push    {r0-r3, r12, lr}
    mov     r0, #IO
    mov     lr, pc
    ldr     pc, [r0, #-4]               @ the game's handler
    pop     {r0-r3, r12, lr}
    subs    pc, lr, #4

reset:
    msr     cpsr_c, #MASKED | IRQ_MODE
    ldr     sp, =0x03007FA0
    msr     cpsr_c, #MASKED | SUPERVISOR_MODE
    ldr     sp, =0x03007FE0
    msr     cpsr_c, #MASKED | SYSTEM_MODE
    ldr     sp, =0x03007F00
    mov     r0, #IO
    mov     r1, #0x100                  @ the background is not scaled
    strh    r1, [r0, #0x20]
    strh    r1, [r0, #0x26]
    mov     pc, #0x08000000

@ As on a console, it runs with the caller's mask, and so never ends if that hides interrupts.
wait_for_vblank:
    mrs     r0, spsr
    and     r0, r0, #MASKED
    orr     r0, r0, #SUPERVISOR_MODE
    msr     cpsr_c, r0
    mov     r0, #IO
    mov     r1, #0
    strh    r1, [r0, #-8]
1:  strb    r1, [r0, #0x301]            @ halt
    ldrh    r3, [r0, #-8]
    tst     r3, #1
    beq     1b
    movs    pc, lr
    .pool
    .org    0x4000
