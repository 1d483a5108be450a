; Plays what `blitsmith score -t vectrex` writes, on the AY-3-8912's three channels.
;
; A sound is a count of voices and their addresses. A voice is its KIT_WAVE and then steps:
;       frames, and a 12-bit period or 0 for a rest. Bit 15 strikes a new note, and bit 14 says that
;       its KIT_LOUDEST and KIT_FADE follow
;       0, and the address to go on from, or 0 at the end

; Silences everything. Keeps X and Y.
kit_hush
        ldu     #kit_channels
1       clr     KIT_NEXT,u
        clr     KIT_NEXT+1,u
        clr     KIT_VOLUME,u
        lda     #$FF
        sta     KIT_SENT_VOLUME,u
        leau    KIT_CHANNEL,u
        cmpu    #kit_channels+3*KIT_CHANNEL
        blo     1b
        rts

; Plays the sound at X on the last channels, in place of what they were playing. Keeps Y and U.
kit_effect
        pshs    y,u
        ldu     #kit_channels+3*KIT_CHANNEL
        ldb     ,x
1       leau    -KIT_CHANNEL,u
        decb
        bne     1b
        bra     kit_start_voices

; Silences everything, and plays the sound at X on the first channels. Keeps Y and U.
kit_music
        pshs    y,u
        bsr     kit_hush
        ldu     #kit_channels
kit_start_voices
        ldb     ,x+
        stb     kit_mixer_due
1       ldy     ,x++
        lda     ,y+
        sta     KIT_WAVE,u
        sty     KIT_NEXT,u
        lda     #1
        sta     KIT_FRAMES_LEFT,u
        leau    KIT_CHANNEL,u
        decb
        bne     1b
        puls    y,u,pc

kit_effect_playing equ  kit_channels+2*KIT_CHANNEL+KIT_NEXT     ; a word, 0 when the last channel is free

; Moves each channel on by a frame. It leaves the VIA alone, so it can run during a ramp.
kit_step_sound
        ldu     #kit_channels
        bsr     .channel
        leau    KIT_CHANNEL,u
        bsr     .channel
        leau    KIT_CHANNEL,u
.channel
        ldx     KIT_NEXT,u
        beq     .done
        lda     KIT_VOLUME,u
        suba    KIT_FADE,u
        bcc     1f
        clra
1       sta     KIT_VOLUME,u
        dec     KIT_FRAMES_LEFT,u
        bne     .done
.step   lda     ,x+
        bne     .note
        ldx     ,x
        bne     .step
        bra     .rest
.note   sta     KIT_FRAMES_LEFT,u
        ldd     ,x++
        beq     .rest
        ora     #$80
        std     KIT_PERIOD,u
        lda     -2,x
        bpl     .onward
        asla
        bpl     .strike
        ldd     ,x++
        std     KIT_LOUDEST,u           ; and KIT_FADE
.strike lda     KIT_LOUDEST,u
        sta     KIT_VOLUME,u
.onward stx     KIT_NEXT,u
.done   rts
.rest   clr     KIT_VOLUME,u
        bra     .onward

; Writes B to the sound chip's register A, by way of the DAC's port.
kit_write_sound
        sta     KIT_DAC
        lda     #$19                    ; the bus holds a register's number
        sta     KIT_PORT_B
        lda     #$01
        std     KIT_PORT_B
        ldb     #$11                    ; it holds the value
        stb     KIT_PORT_B
        sta     KIT_PORT_B
        rts

; Sends what has changed of channel \1.
KIT_SEND        macro
        ldd     kit_channels+\1*KIT_CHANNEL+KIT_PERIOD
        bpl     2f
        anda    #$0F
        sta     kit_channels+\1*KIT_CHANNEL+KIT_PERIOD
        lda     #6                      ; the one period of all noise
        ldx     kit_channels+\1*KIT_CHANNEL+KIT_WAVE
        cmpx    #$0800
        bhs     1f
        lda     #2*\1
        jsr     kit_write_sound
        ldb     kit_channels+\1*KIT_CHANNEL+KIT_PERIOD
        lda     #2*\1+1
1       jsr     kit_write_sound
2       ldb     kit_channels+\1*KIT_CHANNEL+KIT_VOLUME
        lsrb
        lsrb
        lsrb
        lsrb
        cmpb    kit_channels+\1*KIT_CHANNEL+KIT_SENT_VOLUME
        beq     3f
        stb     kit_channels+\1*KIT_CHANNEL+KIT_SENT_VOLUME
        lda     #8+\1
        jsr     kit_write_sound
3
        endm

; The beam must be zeroed.
kit_send_sound
        KIT_SEND 0
        KIT_SEND 1
        KIT_SEND 2
        tst     kit_mixer_due
        bne     .mixer
        rts
.mixer  clr     kit_mixer_due
        ldb     kit_channels+2*KIT_CHANNEL+KIT_WAVE
        aslb
        orb     kit_channels+KIT_CHANNEL+KIT_WAVE
        aslb
        orb     kit_channels+KIT_WAVE
        eorb    #$3F                    ; a clear bit is on. Bit 6 stays clear, or the buttons could not be read
        lda     #7
        jmp     kit_write_sound
