; Plays what `blitsmith score` converts, on sixteen of the Ensoniq's oscillators. A stereo card sends each
; oscillator to one speaker, so a channel is a pair that play alike at half volume: right, then left.
; They run all the time, and a silent channel just has no volume.
; SPDX-License-Identifier: 0BSD
        .include "kit.inc"

        .export start_sound, step_sound, _kit_play, _kit_stop, _kit_silence

SOUND_CONTROL   = $C03C
SOUND_DATA      = $C03D
SOUND_ADDRESS   = $C03E
TO_MEMORY       = $40
STEP_ADDRESS    = $20           ; after each byte
PANEL_VOLUME    = $E100CA       ; the Control Panel's, in the low four bits

; The chip's registers: add the oscillator's number.
PITCH_LOW       = $00
PITCH_HIGH      = $20
VOLUME          = $40
WAVE_PAGE       = $80
CONTROL         = $A0
WAVE_SIZE       = $C0
OSCILLATORS_ON  = $E1

HALTED          = $03           ; in CONTROL; it also sends the wave back to its start
LEFT_SPEAKER    = $10

CHANNELS        = 8
NOTE_VOLUME     = 2             ; a note starts with its length in frames, or 0 after the last
NOTE_FALL       = 4
NOTE_PITCH      = 6
NOTE_SLIDE      = 8
NOTE_BYTES      = 10
NOISE           = 4             ; the other waves are a page each, from 0
NOISE_PAGE      = $10
NOISE_SIZE      = $24           ; 4 KB, at the pace of a small wave

        .zeropage
sound:  .res 2
voices: .res 2
voice:  .res 2
note = voice

        .bss
; A word for each channel.
next_note:      .res 2*CHANNELS ; 0: silent
frames_left:    .res 2*CHANNELS
volume:         .res 2*CHANNELS
fall:           .res 2*CHANNELS
pitch:          .res 2*CHANNELS
slide:          .res 2*CHANNELS

        .code
        .a8
        .i8
; A sample of 0 would stop the oscillator, so no wave has one.
start_sound:
        lda #TO_MEMORY|STEP_ADDRESS
        jsr set_control
        stz SOUND_ADDRESS
        stz SOUND_ADDRESS+1
        lda #$80                ; square
        jsr write_pulse
        lda #$C0
        jsr write_pulse
@triangle:
        txa
        asl
        bcc :+
        eor #$FF
:       ora #1
        sta SOUND_DATA
        inx
        bne @triangle
@saw:   txa
        lsr
        adc #$40
        sta SOUND_DATA
        inx
        bne @saw
        lda #NOISE_PAGE
        sta SOUND_ADDRESS+1
        rep #$30
        ldx #$1000
        lda #1
@noise: ldy #5                  ; a shift register, stepped several times for each sample
:       lsr
        bcc :+
        eor #$B400
:       dey
        bne :--
        sep #$20
        pha
        ora #1
        sta SOUND_DATA
        pla
        rep #$20
        dex
        bne @noise
        sep #$30
        lda #STEP_ADDRESS
        jsr set_control
        stz SOUND_ADDRESS
        stz SOUND_ADDRESS+1
@clear: lda #0                  ; every register to 0, but every oscillator halted
        cpx #CONTROL
        bcc :+
        cpx #WAVE_SIZE
        bcs :+
        lda #HALTED
:       sta SOUND_DATA
        inx
        cpx #$E0
        bne @clear
        lda #OSCILLATORS_ON     ; all 32, which sets the rate that pitches are worked out for
        sta SOUND_ADDRESS
        lda #2*31
        sta SOUND_DATA
        ldx #2*(CHANNELS-1)
:       jsr restart_pair
        dex
        dex
        bpl :-
        rts

set_control:
        sta voice
        lda f:PANEL_VOLUME
        and #$0F
        ora voice
        sta SOUND_CONTROL
        rts

; A page that is low for A samples and high for the rest. Leaves X = 0.
write_pulse:
        sta voice
        ldx #0
@sample:
        lda #$48
        cpx voice
        bcc :+
        lda #$B8
:       sta SOUND_DATA
        inx
        bne @sample
        rts

; Points at a register of the channel whose words are at X, which is also its first oscillator's number.
.macro CHOOSE register
        txa
    .if register
        ora #register
    .endif
        sta SOUND_ADDRESS
.endmacro

.macro STORE_PAIR
        sta SOUND_DATA
        sta SOUND_DATA
.endmacro

; The two take each new pitch a moment apart. Left to drift, they would cancel in a single speaker,
; so they start again together whenever a voice ends or loops.
restart_pair:
        CHOOSE CONTROL
        lda #HALTED
        STORE_PAIR
        CHOOSE CONTROL
        stz SOUND_DATA
        lda #LEFT_SPEAKER
        sta SOUND_DATA
        rts

_kit_play:
        sta sound
        stx sound+1
        POP_BYTE
        asl
        tax
        lda (sound)
        sta voices
        ldy #2
@voice: cpx #2*CHANNELS
        bcs @done
        rep #$21
        lda (sound),y
        adc sound
        sta voice
        inc
        inc
        sta next_note,x
        lda #1
        sta frames_left,x
        sep #$20
        phy
        lda (voice)
        ldy #0
        cmp #NOISE
        bne :+
        lda #NOISE_PAGE
        ldy #NOISE_SIZE
:       xba
        CHOOSE WAVE_SIZE
        sty SOUND_DATA
        sty SOUND_DATA
        CHOOSE WAVE_PAGE
        xba
        STORE_PAIR
        ply
        iny
        iny
        inx
        inx
        dec voices
        bne @voice
@done:  rts

_kit_stop:
        asl
        tax
stop_channel:
        stz next_note,x
        stz next_note+1,x
        CHOOSE VOLUME
        stz SOUND_DATA
        stz SOUND_DATA
        rts

_kit_silence:
        ldx #2*(CHANNELS-1)
:       jsr stop_channel
        dex
        dex
        bpl :-
        rts

.macro SET_PITCH                ; from a 16-bit A
        sta pitch,x
        sep #$20
        stx SOUND_ADDRESS       ; PITCH_LOW
        STORE_PAIR
        CHOOSE PITCH_HIGH
        xba
        STORE_PAIR
        rep #$20
.endmacro

; Once a frame.
step_sound:
        rep #$20
        ldx #2*(CHANNELS-1)
@channel:
        lda next_note,x
        beq @next
        dec frames_left,x
        beq @new_note
        lda slide,x
        beq @fade
        clc
        adc pitch,x
        SET_PITCH
@fade:  lda fall,x
        beq @next
        lda volume,x
        sec
        sbc fall,x
        bcs @set_volume
        stz fall,x
        lda #0
@set_volume:
        sta volume,x
        sep #$20
        CHOOSE VOLUME
        xba
        lsr
        STORE_PAIR
        rep #$20
@next:  dex
        dex
        bpl @channel
        sep #$20
        rts

        .a16
@new_note:
        sta note
        lda (note)
        bne @start
        sep #$20
        jsr restart_pair
        rep #$20
        ldy #NOTE_VOLUME        ; at the end this says how far back to loop
        lda (note),y
        beq @end
        lda note
        sec
        sbc (note),y
        bra @new_note
@end:   stz next_note,x
        bra @set_volume
@start: sta frames_left,x
        lda note
        clc
        adc #NOTE_BYTES
        sta next_note,x
        ldy #NOTE_FALL
        lda (note),y
        sta fall,x
        ldy #NOTE_SLIDE
        lda (note),y
        sta slide,x
        ldy #NOTE_PITCH
        lda (note),y
        SET_PITCH
        ldy #NOTE_VOLUME
        lda (note),y
        bra @set_volume
