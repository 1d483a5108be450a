; A scene's colours. Each row of the screen may use any of 16 palettes, so a colour can change on the way down
; at no cost. In the dark every row uses palette 0, which is black; its true colours wait here.
; SPDX-License-Identifier: 0BSD

LINE_CONTROL    = $019D00
PALETTES        = $019E00
PALETTE_BYTES   = 32

        .segment "RENDERER"
        .a16
        .i16
first_palette:  .res PALETTE_BYTES
last_palette:   .word 0         ; twice its number
palette_tops:   .res 2 * 16     ; the first row of each

reset_colours:
        ldx scenery
        lda a:SCENERY_PALETTE,x
        sta left
        lda a:SCENERY_PALETTE+2,x
        sta top
        .assert top = left + 2, error, "the two make a long pointer"
        ldy #PALETTE_BYTES - 2
:       lda [left],y
        sta first_palette,y
        dey
        dey
        bpl :-
        stz last_palette
        rts

; A: the colour    X: the row    Y: the palette's entry
SCENE_ENTER ::kit_scene_tint
        sta entry
        tya
        and #15
        asl
        sta column
        txa
        cmp #200
        bcs @done
        ldx last_palette
        cmp palette_tops,x
        bcc @done
        beq @set
        cpx #2 * 15
        bcs @done
        sta palette_tops+2,x    ; a new palette, which starts as a copy
        jsr find_last_palette
        ldy #0
@copy:  lda first_palette,y
        cpx #PALETTE_BYTES
        bcc :+
        lda f:PALETTES,x
:       sta f:PALETTES+PALETTE_BYTES,x
        inx
        inx
        iny
        iny
        cpy #PALETTE_BYTES
        bcc @copy
        inc last_palette
        inc last_palette
@set:   jsr find_last_palette
        adc column
        tax
        lda entry
        cpx #PALETTE_BYTES
        bcs :+
        sta first_palette,x
        bra @done
:       sta f:PALETTES,x
@done:  SCENE_LEAVE

; Gives its offset in A and X, and a clear carry.
find_last_palette:
        lda last_palette
        asl
        asl
        asl
        asl
        tax
        rts

; The beam has just left the screen.
SCENE_ENTER light_screen
        ldx #PALETTE_BYTES - 2
:       lda first_palette,x
        sta f:PALETTES,x
        dex
        dex
        bpl :-
        ldy last_palette
        ldx #200
@palette:
        txa
        sec
        sbc palette_tops,y
        sta top                 ; its rows
        tya
        lsr
        sep #$20
:       dex
        sta f:LINE_CONTROL,x
        dec top
        bne :-
        rep #$20
        dey
        dey
        bpl @palette
        SCENE_LEAVE
