; The sky. Each rock puts out two stars, so they cost nothing when time is short.
        .include "objects.inc"

        .export _show_stars
        .import star_pictures, _rock_count

STARS           = 22

        .rodata
; Scattered by arithmetic. Every third is dim.
columns:
    .repeat STARS, star
        .word (11 + 61*star + 3*star*star) .mod COLUMNS
    .endrepeat
rows:
    .repeat STARS, star
        .word 2 * (4 + (23 + 71*star) .mod (FIELD_HEIGHT - 8))
    .endrepeat
pictures:
    .repeat STARS, star
        .word star_pictures + PICTURE_FRAME * (star .mod 3 <> 1)
    .endrepeat

        .code
        .a8
        .i8
_show_stars:
        lda _rock_count
        asl
        eor #$FF
        adc #STARS
        bcc @done
        rep #$30
        and #$00FF
        asl
@star:  pha
        tax
        ldy pictures,x
        lda columns,x
        pha
        lda rows,x
        tax
        pla
        KIT_PUT
        pla
        dec
        dec
        bpl @star
        sep #$30
@done:  rts
