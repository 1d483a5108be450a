; Plays what `blitsmith score -t vectrex` writes, on the AY-3-8912's three channels.
;
; A sound is a count of voices and their addresses. A voice is its KIT_WAVE and then steps:
;       frames, and a 12-bit period or 0 for a rest. Bit 15 strikes a new note, and bit 14 says that
;       its KIT_LOUDEST and KIT_FADE follow
;       0, and the address to go on from, or 0 at the end

; Silences everything. Keeps X and Y.
kit_hush
        ldu     #kit_channels
kit_hush.channel
        clr     KIT_NEXT,u
        clr     KIT_NEXT+1,u
        clr     KIT_VOLUME,u
        lda     #$FF
        sta     KIT_SENT_VOLUME,u
        leau    KIT_CHANNEL,u
        cmpu    #kit_channels+3*KIT_CHANNEL
        blo     kit_hush.channel
        rts

; Plays the sound at X on the last channels, in place of what they were playing. Keeps Y and U.
kit_effect
        pshs    y,u
        ldu     #kit_channels+3*KIT_CHANNEL
        ldb     ,x
kit_effect.back
        leau    -KIT_CHANNEL,u
        decb
        bne     kit_effect.back
        bra     kit_start_voices

; Silences everything, and plays the sound at X on the first channels. Keeps Y and U.
kit_music
        pshs    y,u
        bsr     kit_hush
        ldu     #kit_channels
kit_start_voices
        ldb     ,x+
        stb     kit_mixer_due
kit_start_voices.voice
        ldy     ,x++
        lda     ,y+
        sta     KIT_WAVE,u
        sty     KIT_NEXT,u
        lda     #1
        sta     KIT_FRAMES_LEFT,u
        leau    KIT_CHANNEL,u
        decb
        bne     kit_start_voices.voice
        puls    y,u,pc

kit_effect_playing equ  kit_channels+2*KIT_CHANNEL+KIT_NEXT     ; a word, 0 when the last channel is free

; Moves each channel on by a frame. It leaves the VIA alone, so it can run during a ramp.
kit_step_sound
        ldu     #kit_channels
        bsr     kit_step_sound.channel
        leau    KIT_CHANNEL,u
        bsr     kit_step_sound.channel
        leau    KIT_CHANNEL,u
kit_step_sound.channel
        ldx     KIT_NEXT,u
        beq     kit_step_sound.done
        lda     KIT_VOLUME,u
        suba    KIT_FADE,u
        bcc     kit_step_sound.faded
        clra
kit_step_sound.faded
        sta     KIT_VOLUME,u
        dec     KIT_FRAMES_LEFT,u
        bne     kit_step_sound.done
kit_step_sound.step
        lda     ,x+
        bne     kit_step_sound.note
        ldx     ,x
        bne     kit_step_sound.step
        bra     kit_step_sound.rest
kit_step_sound.note
        sta     KIT_FRAMES_LEFT,u
        ldd     ,x++
        beq     kit_step_sound.rest
        ora     #$80
        std     KIT_PERIOD,u
        lda     -2,x
        bpl     kit_step_sound.onward
        asla
        bpl     kit_step_sound.strike
        ldd     ,x++
        std     KIT_LOUDEST,u           ; and KIT_FADE
kit_step_sound.strike
        lda     KIT_LOUDEST,u
        sta     KIT_VOLUME,u
kit_step_sound.onward
        stx     KIT_NEXT,u
kit_step_sound.done
        rts
kit_step_sound.rest
        clr     KIT_VOLUME,u
        bra     kit_step_sound.onward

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
        bpl     kit_send_sound.volume\1
        anda    #$0F
        sta     kit_channels+\1*KIT_CHANNEL+KIT_PERIOD
        lda     #6                      ; the one period of all noise
        ldx     kit_channels+\1*KIT_CHANNEL+KIT_WAVE
        cmpx    #$0800
        bhs     kit_send_sound.period\1
        lda     #2*\1
        jsr     kit_write_sound
        ldb     kit_channels+\1*KIT_CHANNEL+KIT_PERIOD
        lda     #2*\1+1
kit_send_sound.period\1
        jsr     kit_write_sound
kit_send_sound.volume\1
        ldb     kit_channels+\1*KIT_CHANNEL+KIT_VOLUME
        lsrb
        lsrb
        lsrb
        lsrb
        cmpb    kit_channels+\1*KIT_CHANNEL+KIT_SENT_VOLUME
        beq     kit_send_sound.sent\1
        stb     kit_channels+\1*KIT_CHANNEL+KIT_SENT_VOLUME
        lda     #8+\1
        jsr     kit_write_sound
kit_send_sound.sent\1
        endm

; The beam must be zeroed.
kit_send_sound
        KIT_SEND 0
        KIT_SEND 1
        KIT_SEND 2
        tst     kit_mixer_due
        bne     kit_send_sound.mixer
        rts
kit_send_sound.mixer
        clr     kit_mixer_due
        ldb     kit_channels+2*KIT_CHANNEL+KIT_WAVE
        aslb
        orb     kit_channels+KIT_CHANNEL+KIT_WAVE
        aslb
        orb     kit_channels+KIT_WAVE
        eorb    #$3F                    ; a clear bit is on. Bit 6 stays clear, or the buttons could not be read
        lda     #7
        jmp     kit_write_sound
