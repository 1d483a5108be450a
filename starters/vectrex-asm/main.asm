; Fly the saucer with the stick, and catch the stars.
; A place is two bytes, y and then x, in units from the middle of the screen. y goes upwards.

        include "kit.inc"

REACH   equ     12                      ; a star this near is caught
EDGE    equ     108
GROUND  equ     -60

        org     kit_free_ram            ; variables begin as zeros
saucer  rmb     2
star    rmb     2
caught  rmb     1                       ; two decimal digits
text    rmb     2

        KIT_HEADER "SAUCER"
        include "kit.asm"

main    ldx     #sound_hello
        jsr     kit_music
        jsr     place_star
main.frame
        jsr     kit_frame               ; waits for the next frame, reads the stick and plays the sound
        jsr     steer
        jsr     drift_star
        jsr     catch_star

        jsr     hills_draw              ; the screen keeps nothing, so all is drawn in every frame
        ldd     star
        jsr     star_draw
        ldb     kit_ticks
        andb    #8                      ; picture 0 or 1, as an offset in the table of routines
        lsrb
        lsrb
        ldx     #saucer_table
        abx
        ldd     saucer
        jsr     [,x]
        jsr     draw_score
        bra     main.frame

steer   lda     kit_held
        ldb     saucer+1
        bita    #KIT_LEFT
        beq     steer.not_left
        subb    #2
steer.not_left
        bita    #KIT_RIGHT
        beq     steer.not_right
        addb    #2
steer.not_right
        cmpb    #-EDGE
        blt     steer.up_or_down
        cmpb    #EDGE
        bgt     steer.up_or_down
        stb     saucer+1
steer.up_or_down
        ldb     saucer
        bita    #KIT_DOWN
        beq     steer.not_down
        subb    #2
steer.not_down
        bita    #KIT_UP
        beq     steer.not_up
        addb    #2
steer.not_up
        cmpb    #GROUND
        blt     steer.done
        cmpb    #EDGE
        bgt     steer.done
        stb     saucer
steer.done
        rts

drift_star
        lda     star+1
        inca
        cmpa    #EDGE
        ble     drift_star.on_screen
        lda     #-EDGE
drift_star.on_screen
        sta     star+1
        rts

; Adding REACH lets one unsigned comparison test both sides.
catch_star
        ldd     saucer
        suba    star
        adda    #REACH
        cmpa    #2*REACH
        bhi     catch_star.missed
        subb    star+1
        addb    #REACH
        cmpb    #2*REACH
        bls     catch_star.caught
catch_star.missed
        rts
catch_star.caught
        lda     caught
        adda    #1
        daa
        sta     caught
        ldx     #sound_catch
        jsr     kit_effect

place_star
        jsr     kit_random
        anda    #127
        suba    #32
        sta     star
place_star.again
        jsr     kit_random
        cmpa    #2*EDGE
        bhi     place_star.again
        suba    #EDGE
        sta     star+1
        rts

draw_score
        ldb     #100
        jsr     kit_brightness
        KIT_FAR -12,145
        jsr     kit_move_far            ; returns at once, so the digits are spelt while the beam travels
        ldx     #caught
        ldb     #1
        ldu     #text
        jsr     kit_digits
        ldx     #text
        ldd     #30*256+2               ; the size, and how many
        jmp     kit_letters

; What the build makes of the art and the score.
        include "hills.asm"
        include "saucer.asm"
        include "star.asm"
        include "sounds.asm"
