@ The cartridge's header, what runs before main, and the interrupt at each vertical blanking.
@ SPDX-License-Identifier: 0BSD
    .syntax unified
    .arm

    .equ    IO, 0x04000000
    .equ    DISPSTAT, 0x004
    .equ    INTERRUPTS, 0x200           @ those allowed, then those pending
    .equ    WAITCNT, 0x204
    .equ    MASTER, 0x208
    .equ    BIOS_PENDING, -8            @ the top of IWRAM shows again just below IO
    .equ    BIOS_HANDLER, -4
    .equ    VBLANK, 1
    .equ    SYSTEM_MODE, 0x1F           @ with neither mask bit set

    .section .kit_header, "ax", %progbits
    .global kit_entry
    .type   kit_entry, %function
kit_entry:
    b       start
    .space  188                         @ `blitsmith pack` fills in the title and the checksum
    b       kit_entry                   @ never run: it tells emulators that this is no program sent by cable
    .space  28                          @ a cartridge's clock or sensor would show here

start:                                  @ the BIOS has set up the stacks
    mov     r4, #IO
    ldr     r0, =0x4317                 @ the wait states that cartridges allow, and prefetch
    str     r0, [r4, #WAITCNT]

    ldr     r1, =kit_iwram_contents
    ldr     r2, =kit_iwram_start
    ldr     r3, =kit_bss_start
    mov     r5, #0x84000000             @ DMA copies words
    bl      transfer
    mov     r0, #0
    push    {r0}
    mov     r1, sp
    mov     r5, #0x85000000             @ and repeats the zero on the stack
    ldr     r2, =kit_bss_start
    ldr     r3, =kit_bss_end
    bl      transfer
    ldr     r2, =kit_sbss_start
    ldr     r3, =kit_sbss_end
    bl      transfer
    pop     {r0}

    adr     r0, interrupt
    str     r0, [r4, #BIOS_HANDLER]
    mov     r0, #8                      @ the display interrupts at blanking
    strh    r0, [r4, #DISPSTAT]
    mov     r0, #VBLANK
    str     r0, [r4, #INTERRUPTS]
    str     r0, [r4, #MASTER]
    msr     cpsr_c, #SYSTEM_MODE        @ an emulator that skips the BIOS may leave interrupts masked

    ldr     r0, =main
    mov     lr, pc
    bx      r0
2:  bl      kit_sleep                   @ main has returned; the picture and the music stay
    b       2b

@ From the address in r1, to those from r2 up to r3, as r5 says.
transfer:
    subs    r3, r3, r2
    orr     r3, r5, r3, lsr #2
    ldr     r0, =kit_dma
    stmiane r0, {r1-r3}
    bx      lr

@ The BIOS has saved r0 to r3, r12 and lr, and left IO in r0.
    .type   interrupt, %function
interrupt:
    mov     r1, #VBLANK
    add     r2, r0, #INTERRUPTS
    strh    r1, [r2, #2]                @ it has been served
    strh    r1, [r0, #BIOS_PENDING]     @ which ends kit_sleep
    ldr     r0, =kit_blankings
    ldr     r1, [r0]
    add     r1, r1, #1
    str     r1, [r0]
    ldr     r0, =kit_sound_tick
    bx      r0

@ void kit_sleep(void): halts the processor until the next blanking begins.
    .global kit_sleep
    .type   kit_sleep, %function
kit_sleep:
    svc     0x050000                    @ VBlankIntrWait
    bx      lr
    .pool
