; Controller 1. It is read through the DAC and the sound chip, so the beam must be zeroed.

kit_read_controller
        ldd     #$190E                  ; the buttons are the sound chip's register 14
        stb     KIT_DAC
        sta     KIT_PORT_B
        ldd     #$0109
        sta     KIT_PORT_B
        clr     KIT_DIRECTION_A
        stb     KIT_PORT_B              ; the chip drives the bus
        nop
        ldb     KIT_DAC
        sta     KIT_PORT_B
        lda     #$FF
        sta     KIT_DIRECTION_A
        comb                            ; a pressed button reads as 0
        andb    #KIT_BUTTONS
        pshs    b
        ldd     #$0100+KIT_LEFT
        bsr     kit_read_controller.axis
        ldd     #$0300+KIT_DOWN
        bsr     kit_read_controller.axis
        lda     #$01
        sta     KIT_PORT_B
        lda     kit_held
        coma
        anda    ,s
        puls    b
        sta     kit_pressed
        stb     kit_held
        rts

; A chooses a potentiometer. If it is low, bit B is set in the caller's byte; if high, the next bit up.
kit_read_controller.axis
        sta     KIT_PORT_B
        clr     KIT_DAC
        dec     KIT_PORT_B              ; open the multiplexer for 160 cycles, as the BIOS does
        ldx     #19
kit_read_controller.charge
        leax    -1,x
        bne     kit_read_controller.charge
        sta     KIT_PORT_B
        lda     #-64
        bsr     kit_read_controller.compare
        beq     kit_read_controller.set
        aslb
        lda     #64
        bsr     kit_read_controller.compare
        beq     kit_read_controller.centred
kit_read_controller.set
        orb     2,s
        stb     2,s
kit_read_controller.centred
        rts

; Z is clear if the potentiometer is above A.
kit_read_controller.compare
        sta     KIT_DAC
        lda     #$20
        nop
        bita    KIT_PORT_B
        rts
