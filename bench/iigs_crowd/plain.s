; The plain way: once the beam has left the screen, restore every walker from a copy of the picture, and then
; draw every one. Way 1 does that with compiled routines, and way 2 with the compact masked loop.
        .include "kit.inc"
        .include "rival.s"

        .export _keep_background, _show_plainly
        .import _setting, _x, _y, _frame, wait_for_line
        .global blit_begin: far, blit_end: far, blit_clip_top: far, blit_clip_bottom: far

COUNT           = _setting + 8
WAY             = _setting + 9
BACKGROUND      = $0F0000
LEFT            = 24
ENTRY_BYTES     = 6             ; the three registers for a call

        .code
        .a8
        .i8
_keep_background:
        MARK MARK_LOADING
        rep #$30
        ldx #31998
:       lda f:$012000,x
        sta f:BACKGROUND,x
        dex
        dex
        bpl :-
        lda #0                  ; the scene has used the clip window
        sta f:blit_clip_top
        lda #200
        sta f:blit_clip_bottom
        sep #$30
        rts

_show_plainly:
        rep #$30
        jsl list
        sep #$30
        ldx #$80 + 200 / 2
        jsr wait_for_line
        MARK MARK_PASS
        rep #$30
        jsl redraw
        sep #$30
        MARK MARK_PICTURE
        rts

        .segment "BANK2"
        .a16
        .i16
by_loop:        .word 0
new_end:        .word 0
old_end:        .word 0
cursor:         .word 0
new:            .res 40 * ENTRY_BYTES
old:            .res 40 * ENTRY_BYTES

list:   lda WAY
        and #2
        sta f:by_loop
        ldx #0
        txy
@next:  lda _y,y
        and #$00FF
        sta f:new+4,x
        lda _x,y
        and #$00FF
        clc
        adc #LEFT
        lsr
        sta f:new,x
        lda _frame,y
        and #$00FF
        rol
        asl
        sta f:new+2,x
        lda f:by_loop
        bne :+
        lda f:new+4,x
        asl
        phx
        tax
        lda kit_row_addresses,x
        plx
        adc f:new,x
        sta f:new,x
:       txa
        adc #ENTRY_BYTES
        tax
        iny
        tya
        eor COUNT
        and #$00FF
        bne @next
        txa
        sta f:new_end
        rtl

.macro EACH entries, end, compiled, loop
        .local next, test, slow, called
        lda #0
        bra test
next:   sta f:cursor
        tax
        lda f:entries+4,x
        tay
        lda f:entries,x
        pha
        lda f:entries+2,x
        tax
        lda f:by_loop
        bne slow
        pla
        jsl compiled
        bra called
slow:   pla
        jsl loop
called: lda f:cursor
        clc
        adc #ENTRY_BYTES
test:   cmp f:end
        bcc next
.endmacro

redraw: jsl blit_begin
        EACH old, old_end, rival_restore_any, rival_clip_restore_any
        EACH new, new_end, rival_draw_any, rival_clip_any
        jsl blit_end
        lda f:new_end
        sta f:old_end
        tax
:       lda f:new-2,x
        sta f:old-2,x
        dex
        dex
        bne :-
        rtl
