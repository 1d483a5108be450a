; The frame: follows the beam, and draws the display lists and the text. lists.inc tells how.
; SPDX-License-Identifier: 0BSD
        .include "kit.inc"
        .include "lists.inc"

        .export _kit_frame, _kit_blank, _kit_show, kit_shown, list_end: far
        .export wait_for_line, darken_screen, screen_is_dark, end_queues, empty_queues ; for scenes
        .import read_input, step_sound
        .import blit_begin: far, blit_end: far, blit_clip_top: far, blit_clip_bottom: far, kit_palette: far

BEAM            = .loword(KIT_BEAM)
BEAM_UPPER      = $80 + UPPER_CLEAR / 2
BEAM_BOTTOM     = $80 + 200 / 2
SCREEN          = $012000
LINE_CONTROL    = $019D00
PALETTE         = $019E00

        .segment "QUEUES"
; Here, because a batch sees bank $01.
kit_shown:      .res 2          ; the set of lists that is on the screen
filling:        .res 2
cursor:         .res 2
erasing:        .res 2          ; $8000, or 0 for drawing
after_list:     .res 2

        .bss
screen_is_dark: .res 1

        .code
        .a8
        .i8
; Waits for the beam to come to the line in X: next time round, if it is past already.
wait_for_line:
        MARK MARK_WAIT
:       cpx BEAM
        bcc :-
        beq :-
:       cpx BEAM
        bne :-
        MARK MARK_WORK
        rts

wait_for_bottom:
        MARK MARK_WAIT
:       lda BEAM
        cmp #BEAM_UPPER
        bcc :+
        cmp #BEAM_BOTTOM
        bcc :-
:       MARK MARK_WORK
        rts

_kit_frame:
.ifdef KIT_UNSYNCHRONISED       ; the wrong way, to show that flicker is noticed
        ldx #$90
.else
        ldx #BEAM_UPPER
.endif
        jsr wait_for_line
        MARK MARK_PASS
        jsr read_input
        rep #$30
        jsr end_lists
        jsl draw_upper
        sep #$30
        jsr step_sound
        jsr wait_for_bottom
        rep #$30
        jsl draw_lower
        jsr swap_lists
        sep #$30
        MARK MARK_PICTURE
        rts

; The palette changes between frames, so the whole picture comes and goes at once.
darken_screen:
        MARK MARK_LOADING
        sta screen_is_dark
        MARK MARK_RATE + 1
        ldx #BEAM_BOTTOM
        jsr wait_for_line
        rep #$30
        lda #0
        ldx #PALETTE + 30 - LINE_CONTROL
:       sta f:LINE_CONTROL,x
        dex
        dex
        bpl :-
        sep #$30
        MARK MARK_PICTURE
        rts

_kit_blank:
        jsr darken_screen
        rep #$30
        lda #0
        ldx #32000/8 - 2
:
    .repeat 8, part
        sta f:SCREEN + part * 32000/8,x
    .endrepeat
        dex
        dex
        bpl :-
        lda #FIELD_TOP
        sta f:blit_clip_top
        lda #FIELD_TOP + FIELD_HEIGHT
        sta f:blit_clip_bottom
        jsr format_lists        ; which leaves them empty
        lda #.loword(lists)
        sta f:filling
        jsr swap_lists
        sep #$30
        rts

_kit_show:
        rep #$30
        jsr end_lists
        jsl draw_upper
        jsl draw_lower
        jsr swap_lists
        sep #$30
        ldx #BEAM_BOTTOM
        jsr wait_for_line
        ldx #31
:       lda f:kit_palette,x
        sta f:PALETTE,x
        dex
        bpl :-
        stz screen_is_dark
        MARK MARK_PICTURE
        rts

        .a16
        .i16
; What each entry of a list holds, but for its fields.
entry_template:
        lda #0
        ldy #0
        bit .loword(erasing)
        clc
        jsl list_end
        .assert * - entry_template = ENTRY_BYTES, error

format_lists:
        ldx #2*SET_BYTES - 2
@entry: ldy #ENTRY_BYTES - 2
:       lda entry_template,y
        sta f:lists,x
        dex
        dex
        dey
        dey
        bpl :-
        txa
        bpl @entry
        rts

end_lists:
        lda #.loword(list_end)
    .repeat 3, band
        ldx list_ends+2*band
        sta f:BANK_1+ENTRY_PICTURE,x
    .endrepeat
end_queues:
        lda #0
    .repeat 2, band
        ldx queue_ends+2*band
        sta f:BANK_1,x
    .endrepeat
        rts

swap_lists:
        lda f:filling
        sta f:kit_shown
        eor #.loword(lists) ^ (.loword(lists) + SET_BYTES)
        sta f:filling
        clc
    .repeat 3, band
        sta list_ends+2*band
        adc #ENTRY_BYTES * LIST_ENTRIES
        sta list_limits+2*band
        adc #ENTRY_BYTES
    .endrepeat
empty_queues:
        lda #.loword(queues)
        sta queue_ends
        lda #.loword(queues) + QUEUE_BYTES
        sta queue_ends+2
        rts

        .segment "RENDERER"
; A compiled routine returns to a fixed stack, so these are macros and not subroutines.

.macro START_ERASING
        lda #$8000
        sta .loword(erasing)
.endmacro

.macro START_DRAWING
        stz .loword(erasing)
.endmacro

; Runs a list.
.macro WALK set, band
        .local jump, after
        lda #.loword(after)
        sta .loword(after_list)
        lda .loword(set)
    .if band
        clc
        adc #band * LIST_BYTES
    .endif
        sta f:jump+1
jump:   jml BANK_1
after:
.endmacro

; The last entry of a list calls this in place of a picture.
list_end:
        pla                     ; drop the return address, whose bank is the data bank already
        plb
        jmp (.loword(after_list))

.macro PRINT band
        .local record, call, skip, test
        ldx #.loword(queues) + band * QUEUE_BYTES
        bra test
record: sta f:call+1
        lda a:2,x
        inx
        inx
        inx
        stx .loword(cursor)
        txy
        iny
        ldx #1                  ; the text's bank
        clc
call:   jsl $020000
        ldx .loword(cursor)
skip:   inx
        lda a:0,x
        and #$00FF
        bne skip
        inx
test:   lda a:0,x
        bne record
.endmacro

draw_upper:
        jsl blit_begin
        START_ERASING
        WALK kit_shown, 0
        WALK kit_shown, 1
        PRINT 0
        START_DRAWING
        WALK filling, 0
        jsl blit_end
        rtl

draw_lower:
        jsl blit_begin
        START_ERASING
        WALK kit_shown, 2
        START_DRAWING
        WALK filling, 1
        PRINT 1
        WALK filling, 2
        jsl blit_end
        rtl
