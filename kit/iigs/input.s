; The keyboard and the joystick.
; SPDX-License-Identifier: 0BSD
        .include "kit.inc"

        .import step_sound
        .export read_input, read_input_and_step_sound, _kit_key, _kit_key_down, _kit_held, _kit_stick, _kit_reads_stick

KEY             = $C000         ; bit 7: not yet taken
KEY_TAKEN       = $C010         ; reading takes it; bit 7: some key is down
BEAM            = .loword(KIT_BEAM)
MODIFIERS       = $C025
BUTTON_0        = $C061
BUTTON_1        = $C062
PADDLE_X        = $C064         ; bit 7 stays set for 11 microseconds a step, from 0 to 255
PADDLE_Y        = $C065
START_PADDLES   = $C070

; Only the direction matters, so each paddle is looked at twice: after about 65 steps and about 180. The
; time is told by the beam, whose count changes every 127 microseconds at any speed of the processor.
BEAM_COUNTS     = 262 / 2       ; in a frame
COUNTS_TO_LOW   = 6
COUNTS_TO_HIGH  = 16

STICK_LEFT      = $01
STICK_RIGHT     = $02
STICK_UP        = $04
STICK_DOWN      = $08

        .bss
_kit_key:         .res 1
_kit_key_down:    .res 1
_kit_held:        .res 1
_kit_stick:       .res 1
_kit_reads_stick: .res 1

        .code
        .a8
        .i8
; The sound is stepped while the paddles run, which is otherwise time lost.
read_input_and_step_sound:
        jsr read_keys
        bne :+
        jmp step_sound
:       bit START_PADDLES
        lda BEAM
        pha
        jsr step_sound
        pla
        sec
        sbc BEAM                ; minus the counts gone by
        beq :+
        bcc :+
        sbc #BEAM_COUNTS        ; the count has come round
:       clc
        adc #COUNTS_TO_LOW
        tax
        beq look_at_paddles
        bpl time_paddles
        bra look_at_paddles

read_input:
        jsr read_keys
        bne read_stick
        rts

read_stick:
        bit START_PADDLES
        ldx #COUNTS_TO_LOW
time_paddles:
        jsr wait_for_paddles
look_at_paddles:
        lda #0
        bit PADDLE_X
        bmi :+
        ora #STICK_LEFT
:       bit PADDLE_Y
        bmi :+
        ora #STICK_UP
:       ldx #COUNTS_TO_HIGH - COUNTS_TO_LOW
        jsr wait_for_paddles
        bit PADDLE_X
        bpl :+
        ora #STICK_RIGHT
:       bit PADDLE_Y
        bpl :+
        ora #STICK_DOWN
:       sta _kit_stick
        rts

; Waits for X counts of the beam, or until both paddles have run out. Keeps A.
wait_for_paddles:
        bit PADDLE_X
        bmi :+
        bit PADDLE_Y
        bpl @done
:       ldy BEAM
:       cpy BEAM
        beq :-
        dex
        bne wait_for_paddles
@done:  rts

; Clears Z if the stick is to be read too.
read_keys:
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
        rts
