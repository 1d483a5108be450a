; Fills the display lists and the text queues.
; SPDX-License-Identifier: 0BSD
        .include "kit.inc"
        .include "lists.inc"

        .export kit_put, _kit_place, _kit_print
        .exportzp kit_picture
        .import popa, popax, kit_printers: far
        .importzp ptr1

        .zeropage
list_ends:      .res 6          ; by band: where the next entry goes
list_limits:    .res 6
queue_ends:     .res 4          ; upper, lower
kit_picture:    .res 2
column:         .res 2

        .segment "LISTS"
lists:  .res 2 * SET_BYTES

        .segment "QUEUES"
queues: .res 2 * QUEUE_BYTES

        .rodata
row_addresses:
    .repeat 200, row
        .word $2000 + 160 * row
    .endrepeat
row_handlers:
    .repeat FIELD_HEIGHT, row
      .if row < TALLEST_REACH
        .word near_top
      .elseif row + FIELD_TOP < MIDDLE_BAND
        .word add_upper
      .elseif row + FIELD_TOP < LOWER_BAND
        .word add_middle
      .elseif row < FIELD_HEIGHT - TALLEST_REACH
        .word add_lower
      .else
        .word near_bottom
      .endif
    .endrepeat

        .code
        .a16
        .i16
.macro ADD_ENTRY band           ; A: the address
        ldx list_ends+2*band
        cpx list_limits+2*band
        bcs :+
        sta f:BANK_1+ENTRY_ADDRESS,x
        lda kit_picture
        sta f:BANK_1+ENTRY_PICTURE,x
        txa
        adc #ENTRY_BYTES
        sta list_ends+2*band
:       rts
.endmacro

; Adds a picture to the display list. With 16-bit registers:
;   kit_picture: its entry in the picture table, odd or even
;   A: its byte column    X: twice its row in the field    carry clear
; Across, nothing need be done to wrap: what leaves a row's end is the start of the next row.
kit_put:
        adc row_addresses+2*FIELD_TOP,x
        jmp (row_handlers,x)
add_upper:
        ADD_ENTRY 0
add_middle:
        ADD_ENTRY 1
add_lower:
        ADD_ENTRY 2

near_top:
        pha
        txa
        lsr
        ldx kit_picture
        cmp f:$020000+PICTURE_REACH,x
        bcc wrap
        pla
        bra add_upper

near_bottom:
        pha
        txa
        lsr
        tay
        ldx kit_picture
        adc f:$020000+PICTURE_REACH,x
        cmp #FIELD_HEIGHT+1
        pla
        bcc add_lower
        sbc #160*FIELD_HEIGHT
        pha
        tya
        sec
        sbc #FIELD_HEIGHT

; A: the row of the part at the top, perhaps negative. Its address is on the stack.
wrap:   clc
        adc #FIELD_TOP
        ldx list_ends
        sta f:BANK_1+ENTRY_ROW,x
        clc
        adc #FIELD_HEIGHT
        ldx list_ends+4
        sta f:BANK_1+ENTRY_ROW,x
        lda kit_picture
        clc
        adc #TO_CLIPPED
        sta kit_picture
        lda 1,s
        adc #160*FIELD_HEIGHT
        jsr add_lower
        pla
        jmp add_upper

        .a8
        .i8
_kit_place:
        pha
        jsr popax
        sta column
        stx column+1
        jsr popax
        sta kit_picture
        stx kit_picture+1
        pla
        rep #$30
        and #$00FF
        asl
        tax
        lsr column
        bcc :+
        lda kit_picture
        adc #PICTURE_ODD-1
        sta kit_picture
:       lda column
        jsr kit_put
        sep #$30
        rts

LONGEST_TEXT    = 60

_kit_print:
        sta ptr1
        stx ptr1+1
        jsr popa
        pha
        jsr popa
        sta column
        stz column+1
        jsr popa
        asl
        asl
        sta kit_picture
        stz kit_picture+1
        pla
        rep #$30
        and #$00FF
        asl
        tay
        lda row_addresses,y
        adc column
        sta column
        lda #.loword(queues) + QUEUE_BYTES - LONGEST_TEXT - 8
        ldx #0
        cpy #2*LOWER_BAND
        bcc :+
        adc #QUEUE_BYTES-1
        ldx #2
:       cmp queue_ends,x
        bcc @full
        phx
        lda queue_ends,x
        tax
        lda kit_picture
        clc
        adc #.loword(kit_printers)
        sta f:BANK_1,x
        lda column
        sta f:BANK_1+2,x
        ldy #0
        sep #$20
@copy:  lda #0
        cpy #LONGEST_TEXT
        beq :+
        lda (ptr1),y
:       inx
        iny
        sta f:BANK_1+3,x
        ora #0
        bne @copy
        rep #$21
        txa
        adc #4
        plx
        sta queue_ends,x
@full:  sep #$30
        rts
