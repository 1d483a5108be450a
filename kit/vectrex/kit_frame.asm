; Start-up, and the pacing of frames.

; The header must name a tune. This one has the BIOS's own envelope tables, and no notes.
kit_no_tune
        fdb     $FEE8,$FEB6
        fcb     0,$80

kit_start
        orcc    #$50                    ; no interrupts
        lds     #KIT_STACK
        lda     #$D0
        tfr     a,dp
        jsr     kit_loading
        ldx     #$C800
kit_start.clear
        clr     ,x+
        cmpx    #KIT_STACK
        blo     kit_start.clear
        inc     kit_seed
        ldd     #$7F01
        sta     KIT_INTERRUPTS
        stb     KIT_PORT_B              ; the multiplexer is closed
        ldd     #$9FFF                  ; all pins are outputs, but the comparator and the cartridge's
        std     KIT_DIRECTION_B
        ldd     #$80*256+KIT_ZEROED     ; timer 1 runs the ramp, and KIT_BEAM does the blanking
        std     KIT_AUXILIARY
        ldd     #$0100                  ; the first frame is due at once
        std     KIT_TIMER_2
        jsr     kit_hush
        jmp     main

; Call this before work that takes over a frame, while nothing is shown, so that it is not counted as late.
kit_loading
        sta     KIT_MARK_LOADING
        rts

; Waits for the next fiftieth of a second, reads the controller and plays the sound.
kit_frame
        bsr     kit_begin_frame
        jmp     kit_zero

; The same, but it returns with 250 idle cycles of a dark move still to run. Do some work, then call kit_zero.
KIT_TIMER_COUNT equ     30000-20        ; the rest passes between the flag and the restart
kit_begin_frame
        ldx     #(KIT_TIMER_COUNT&$FF)*256+KIT_TIMER_COUNT/256
        lda     #KIT_FRAME_OVER
        sta     KIT_MARK_WAIT
kit_begin_frame.wait
        bita    KIT_FLAGS
        beq     kit_begin_frame.wait
        sta     KIT_MARK_PASS
        stx     KIT_TIMER_2
        inc     kit_ticks
        jsr     kit_read_controller

; Like the BIOS, sweep to two corners in every frame: a console blanks its tube if the beam moves too little.
        ldd     #$7F7F
        bsr     kit_begin_frame.sweep
        jsr     kit_step_sound
        jsr     kit_zero
        jsr     kit_send_sound
        ldd     #$8181
kit_begin_frame.sweep
        ldx     #255*256+KIT_DARK
        jmp     kit_move_scaled

; Gives a random byte in A, and changes only D. The sequence repeats after 65,535 calls.
kit_random
        lda     kit_seed                ; a 16-bit xorshift, by 7, 9 and 8
        lsra
        lda     kit_seed+1
        rora
        eora    kit_seed
        sta     kit_seed
        rora
        eora    kit_seed+1
        sta     kit_seed+1
        eora    kit_seed
        sta     kit_seed
        rts
