; The keyboard and the joystick.
; SPDX-License-Identifier: 0BSD
        .include "kit.inc"

        .export read_input, _kit_key, _kit_key_down, _kit_held, _kit_stick, _kit_reads_stick

KEY             = $C000         ; bit 7: not yet taken
KEY_TAKEN       = $C010         ; reading takes it; bit 7: some key is down
MODIFIERS       = $C025
BUTTON_0        = $C061
BUTTON_1        = $C062
PADDLE_X        = $C064         ; bit 7 stays set for 11 microseconds a step, from 0 to 255
PADDLE_Y        = $C065
START_PADDLES   = $C070

; Only the direction matters, so counting stops at about 190 steps.
STICK_HIGH      = 170
STICK_LOW       = 56

        .bss
_kit_key:         .res 1
_kit_key_down:    .res 1
_kit_held:        .res 1
_kit_stick:       .res 1
_kit_reads_stick: .res 1
turns_left:       .res 1

        .code
        .a8
        .i8
read_input:
        stz _kit_key
        lda KEY
        bpl @no_key
        and #$7F
        cmp #'a'
        bcc :+
        cmp #'z'+1
        bcs :+
        and #$5F
:       sta _kit_key
        sta _kit_key_down
@no_key:
        bit KEY_TAKEN
        bmi :+
        stz _kit_key_down
:       lda MODIFIERS
        and #$03                ; Shift and Control
        bit BUTTON_0
        bpl :+
        ora #$80
:       bit BUTTON_1
        bpl :+
        ora #$40
:       sta _kit_held
        stz _kit_stick
        lda _kit_reads_stick
        bne read_stick
        rts

read_stick:
        lda #STICK_HIGH
        sta turns_left
        ldx #0
        txy
        bit START_PADDLES
@turn:  bit PADDLE_X
        bpl :+
        inx
:       bit PADDLE_Y
        bpl :+
        iny
:       dec turns_left
        bne @turn
        lda #0                  ; each comparison shifts in one bit
        cpy #STICK_HIGH
        rol
        cpy #STICK_LOW
        rol
        cpx #STICK_HIGH
        rol
        cpx #STICK_LOW
        rol
        eor #%0101              ; left and up are "less than"
        sta _kit_stick
        rts
