; Fills the display lists and the text queues.
; SPDX-License-Identifier: 0BSD
        .include "kit.inc"
        .include "lists.inc"

        .export _kit_place, _kit_print
        .import popax, kit_printers: far
        .importzp ptr1

        .zeropage
list_ends:      .res 6          ; by band: where the next entry goes
list_limits:    .res 6
queue_ends:     .res 4          ; upper, lower
picture:        .res 2
column:         .res 2
row:            .res 2

        .segment "LISTS"
lists:  .res 2 * SET_BYTES

        .segment "QUEUES"
queues: .res 2 * QUEUE_BYTES

        .rodata
kit_row_addresses:
    .repeat 200, line
        .word $2000 + 160 * line
    .endrepeat
kit_row_handlers:
    .repeat FIELD_HEIGHT, line
      .if line < TALLEST_REACH
        .word near_top
      .elseif line + FIELD_TOP < MIDDLE_BAND
        .word add_upper
      .elseif line + FIELD_TOP < LOWER_BAND
        .word add_middle
      .elseif line < FIELD_HEIGHT - TALLEST_REACH
        .word add_lower
      .else
        .word near_bottom
      .endif
    .endrepeat

        .code
        .a16
        .i16
.macro ADD_ENTRY band           ; A: the address    Y: the picture
        ldx list_ends+2*band
        cpx list_limits+2*band
        bcs full
        sta f:BANK_1+ENTRY_ADDRESS,x
        tya
        sta f:BANK_1+ENTRY_PICTURE,x
        txa
        adc #ENTRY_BYTES
        sta list_ends+2*band
        rts
.endmacro

near_top:
        pha
        txa
        lsr
        tyx
        cmp f:$020000+PICTURE_REACH,x
        bcc wrap
        pla
add_upper:
        ADD_ENTRY 0
add_middle:
        ADD_ENTRY 1
add_lower:
        ADD_ENTRY 2
full:   clc
        rts

near_bottom:
        pha
        txa
        lsr
        sta row
        tyx
        adc f:$020000+PICTURE_REACH,x
        cmp #FIELD_HEIGHT+1
        pla
        bcc add_lower
        sbc #160*FIELD_HEIGHT
        pha
        lda row
        sec
        sbc #FIELD_HEIGHT

; Carry clear. A: the row of the part at the top, perhaps negative. Its address is on the stack.
wrap:   adc #FIELD_TOP
        ldx list_ends
        sta f:BANK_1+ENTRY_ROW,x
        clc
        adc #FIELD_HEIGHT
        ldx list_ends+4
        sta f:BANK_1+ENTRY_ROW,x
        tya
        clc
        adc #TO_CLIPPED
        tay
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
        sta picture
        stx picture+1
        pla
        rep #$30
        and #$00FF
        asl
        tax
        lda picture
        lsr column
        bcc :+
        adc #PICTURE_ODD-1
:       tay
        lda column
        KIT_PUT
        sep #$30
        rts

LONGEST_TEXT    = 60

_kit_print:
        sta ptr1
        stx ptr1+1
        POP_BYTE
        pha
        POP_BYTE
        sta column
        stz column+1
        POP_BYTE
        asl
        asl
        sta picture
        stz picture+1
        pla
        rep #$30
        and #$00FF
        asl
        tay
        lda kit_row_addresses,y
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
        lda picture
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
