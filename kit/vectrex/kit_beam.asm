; Moving the dark beam. Between pictures the beam is being zeroed: compiled pictures and text end by
; starting that, and a move ends it. The waits are those of the standard beam rules.

; Starts a move to A = y, B = x, in units from the centre, and returns while it is under way. The 127
; cycles that it takes are yours. Keeps Y and U.
kit_move
        ldx     #(127-2)*256+KIT_DARK   ; a ramp lasts two cycles longer than its scale

; The same with the scale in X's high byte, and KIT_DARK in its low one.
kit_move_scaled
        std     kit_place
        ldd     #$0300                  ; choose the zero reference, and set the DAC to 0
        std     KIT_PORT_B
        deca
        sta     KIT_PORT_B              ; open the multiplexer
        ldb     kit_place
        deca
        std     KIT_PORT_B              ; close it, choosing the hold for y, and set the DAC to y
        clr     KIT_PORT_B              ; open
        ldb     kit_place+1
        std     KIT_PORT_B              ; close. The DAC itself drives x
        tfr     x,d
        sta     KIT_SCALE
        stb     KIT_BEAM
        clr     KIT_RAMP
        rts

; Like kit_move, but it reaches the top and bottom of the screen. KIT_FAR gives D.
kit_move_far
        ldx     #(KIT_FAR_CYCLES-2)*256+KIT_DARK
        bra     kit_move_scaled

; Ends a move with nothing drawn. Changes only A.
kit_zero
        lda     #KIT_RAMP_OVER
kit_zero.wait
        bita    KIT_FLAGS
        beq     kit_zero.wait
        lda     #KIT_ZEROED
        nop                             ; let the beam come to rest
        nop
        sta     KIT_BEAM
        rts

; Sets the brightness of text to B, from 0 to 127, while the beam is zeroed. The hold leaks, so set it in
; every frame. Changes only A.
kit_brightness
        lda     #$05
        std     KIT_PORT_B
        deca
        sta     KIT_PORT_B              ; open
        lda     #$01
        nop
        sta     KIT_PORT_B
        rts
