; From the boot block to main(), and the way back to the disk.
; SPDX-License-Identifier: 0BSD
        .include "kit.inc"

        .export __STARTUP__: absolute = 1
        .export _kit_load, _kit_save, _kit_random, _kit_seed
        .import _main, _kit_blank, start_sound, __BSS_RUN__, __BSS_SIZE__
        .importzp sp

NEW_VIDEO       = $C029
LINEAR          = $41
SUPER_RES       = $80
BORDER          = $C034
SHADOW          = $C035
SPEED           = $C036
ONLY_SUPER_RES  = $17           ; shadow nothing else, so that C's memory stays fast
C_STACK         = $BF00
SAVE_BLOCK      = 1592

        .data
unit:           .word 0
driver:         .word 0
boot_shadow:    .byte 0
_kit_seed:      .word 1

        .segment "STARTUP"
        .a16
        .i16
; The boot block leaves its drive in A and the drive's firmware in X.
start_up:
        sta unit
        stx driver
        lda #$01FF
        tcs
        ldx #$7E
:       stz $80,x               ; power-on memory holds anything
        dex
        dex
        bpl :-
        lda #C_STACK
        sta sp
        sep #$20
        lda #LINEAR             ; before any write to the screen, whose memory starts interleaved
        sta NEW_VIDEO
        lda SHADOW
        sta boot_shadow
        lda #ONLY_SUPER_RES
        sta SHADOW
        lda #$80                ; 2.8 MHz, whatever the Control Panel says
        tsb SPEED
        lda #$0F                ; black; the other bits belong to the clock
        trb BORDER
        ldx #__BSS_SIZE__
:       dex
        stz __BSS_RUN__,x
        bne :-
        sep #$10
        jsr start_sound
        jsr _kit_blank
        lda #LINEAR|SUPER_RES   ; only now that it is dark
        sta NEW_VIDEO
        jsr _main
        stp

        .code
        .a8
        .i8
; A ProDOS block driver takes its orders in $42-$47, and runs in emulation mode.
_kit_load:
        ldy #1
        bra transfer
_kit_save:
        ldy #2
transfer:
        sty $42
        sta $44
        stx $45
        lda unit
        sta $43
        lda #<SAVE_BLOCK
        sta $46
        lda #>SAVE_BLOCK
        sta $47
        lda boot_shadow         ; firmware keeps variables on the text page
        ora #$1E
        sta SHADOW
        sec
        xce
        jsr call_driver
        sei
        lda #0
        rol                     ; carry set means failure
        eor #1
        tay
        clc
        xce
        lda #ONLY_SUPER_RES
        sta SHADOW
        tya
        ldx #0
        rts
call_driver:
        jmp (driver)

; Xorshift on 16 bits, with shifts of 7, 9 and 8.
_kit_random:
        lda _kit_seed+1
        lsr
        lda _kit_seed
        ror
        eor _kit_seed+1
        sta _kit_seed+1
        ror
        eor _kit_seed
        sta _kit_seed
        eor _kit_seed+1
        sta _kit_seed+1
        ldx #0
        rts
