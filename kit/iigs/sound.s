; Plays what `blitsmith score` converts, on eight of the Ensoniq's oscillators.
; They run all the time, and a silent channel just has no volume.
; SPDX-License-Identifier: 0BSD
        .include "kit.inc"

        .export start_sound, step_sound, _kit_play, _kit_stop, _kit_silence
        .import popa

SOUND_CONTROL   = $C03C
SOUND_DATA      = $C03D
SOUND_ADDRESS   = $C03E
TO_MEMORY       = $60           ; and step the address after each byte
MASTER_VOLUME   = 12

; The chip's registers: add the oscillator's number.
PITCH_LOW       = $00
PITCH_HIGH      = $20
VOLUME          = $40
WAVE_PAGE       = $80
CONTROL         = $A0
WAVE_SIZE       = $C0
OSCILLATORS_ON  = $E1

CHANNELS        = 8
NOTE_BYTES      = 10
NOISE           = 4             ; the other waves are a page each, from 0
NOISE_PAGE      = $10
NOISE_SIZE      = $24           ; 4 KB, at the pace of a small wave

        .zeropage
sound:  .res 2
voices: .res 2
voice:  .res 2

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
        lda #TO_MEMORY|MASTER_VOLUME
        sta SOUND_CONTROL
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
        lda #MASTER_VOLUME
        sta SOUND_CONTROL
        stz SOUND_ADDRESS+1
:       stx SOUND_ADDRESS       ; every register to 0, but the unused oscillators halted
        lda #0
        cpx #CONTROL+CHANNELS
        bcc :+
        cpx #WAVE_SIZE
        bcs :+
        inc
:       sta SOUND_DATA
        inx
        cpx #$E0
        bne :--
        lda #OSCILLATORS_ON     ; all 32, which sets the rate that pitches are worked out for
        sta SOUND_ADDRESS
        lda #2*31
        sta SOUND_DATA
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

; Points at register A of the channel whose words are at X.
.macro CHOOSE register
        txa
        lsr
    .if register
        ora #register
    .endif
        sta SOUND_ADDRESS
.endmacro

_kit_play:
        sta sound
        stx sound+1
        jsr popa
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
        CHOOSE WAVE_PAGE
        xba
        sta SOUND_DATA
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
        rts

_kit_silence:
        ldx #2*(CHANNELS-1)
:       jsr stop_channel
        dex
        dex
        bpl :-
        rts

; Once a frame.
step_sound:
        rep #$30
        ldx #2*(CHANNELS-1)
@channel:
        ldy next_note,x
        beq @next
        dec frames_left,x
        beq @new_note
        lda fall,x
        ora slide,x
        beq @next               ; a steady note needs nothing
        lda pitch,x
        clc
        adc slide,x
        sta pitch,x
        lda volume,x
        sec
        sbc fall,x
        bcs @set
        stz fall,x
        lda #0
@set:   sta volume,x
        sep #$20
        CHOOSE PITCH_LOW
        lda pitch,x
        sta SOUND_DATA
        CHOOSE PITCH_HIGH
        lda pitch+1,x
        sta SOUND_DATA
        CHOOSE VOLUME
        lda volume+1,x
        sta SOUND_DATA
        rep #$20
@next:  dex
        dex
        bpl @channel
        sep #$30
        rts

        .a16
        .i16
@new_note:
        lda a:0,y
        bne @start
        lda a:2,y               ; the end: how far back to loop
        beq @end
        tya
        sec
        sbc a:2,y
        tay
        bra @new_note
@start: sta frames_left,x
        lda a:4,y
        sta fall,x
        lda a:6,y
        sta pitch,x
        lda a:8,y
        sta slide,x
        tya
        clc
        adc #NOTE_BYTES
        sta next_note,x
        lda a:2,y
        bra @set
@end:   stz next_note,x
        bra @set
