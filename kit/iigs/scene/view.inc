; Starts a scene, and changes its cells.
; SPDX-License-Identifier: 0BSD

        .import darken_screen

        .segment "RENDERER"
        .a16
        .i16
; How far above the view's bottom each band ends. A sprite that crosses bands costs more, but at 30 Hz
; they must be short: there is more to do in each before the beam is back at its top.
few_bands:      .word 200, 200, 128, 64, 0
many_bands:     .word 136, 96, 56, 24, 0

; A: the scenery    X, Y: the view's top left corner on the screen
SCENE_ENTER ::kit_scene_begin
        phx
        phy
        tax
        lda f:0,x
        sta scenery
        jsl darken_from_afar
        stz is_map
        jsr forget_sprites      ; those listed, and then those on the screen
        inc lapped
        jsl render_bands

        ldx scenery
        lda a:SCENERY_CODE,x
        sta map
        sta map_table
        lda a:SCENERY_CODE+2,x
        sta map+2
        sta map_table+2
        lda a:SCENERY_IS_MAP,x
        sta is_map
        bne @map
        lda a:SCENERY_HEIGHT,x
        sta view_height
        lda a:SCENERY_WIDTH,x
        bra :+
@map:   ldy #MAP_VIEW_HEIGHT
        lda [map],y
        sta view_height
        ldy #MAP_VIEW_WIDTH
        lda [map],y
:       tax
        and #$FFFE
        sta view_width

        lda #200                ; a view that would leave the screen is moved back onto it
        sec
        sbc view_height
        tay
        pla
        jsr clamp
        sta view_top
        clc
        adc view_height
        sta view_bottom
        txa
        eor #$FFFF
        sec
        adc #320
        tay
        pla
        jsr clamp
        lsr
        sta view_left
        ora #$2000
        sta view_address

        jsr lay_out_bands
        jsr forget_sprites
        jsr reset_colours
        jsr reset_map
        ldx #0
        txy
        jsr move_camera
        jsr choose_start
        SCENE_LEAVE

; Keeps the signed A between 0 and Y. Keeps X.
clamp:  phy
        bit #$8000
        beq :+
        lda #0
:       cmp 1,s
        bcc :+
        tya
:       ply
        rts

lay_out_bands:
        ldx #0
        lda view_address
:       sta row_addresses,x
        stz row_room,x
        clc
        adc #160
        inx
        inx
        cpx #2 * 200
        bcc :-
        lda view_top
        sta top
        sta band_tops
        ldy #0
@band:  lda top
        cmp view_top
        bne :+
        sty first_band
:       lda few_bands,y
        ldx frames_a_pass
        dex
        beq :+
        lda many_bands,y
:       eor #$FFFF              ; the view's bottom, less that
        sec
        adc view_bottom
        bmi :+
        cmp top
        bcs :++
:       lda top
:       sta band_bottoms,y
@row:   lda top
        asl
        tax
        lda band_bottoms,y
        sec
        sbc top
        beq @next
        sta row_room,x
        tya
        sta row_bands,x
        inc top
        bra @row
@next:  iny
        iny
        cpy #2 * (BANDS - 1)
        bcc @band
        lda #200
        sta band_bottoms,y
        rts

; ---- The map ----

map_table:      .dword 0        ; as `map`, where a batch can see it
map_jump:       jml 0

; The entry's offset is on the stack, and is taken off. A, X and Y go to the map's routine, and A comes back.
call_map:
        pha
        lda map_table+1
        sta map_jump+2
        lda map_table
        clc
        adc 5,s
        sta map_jump+1
        lda 3,s                 ; the return address moves over the offset
        sta 5,s
        pea $0101
        plb
        plb
        pla
        jsl map_jump
        phk
        plb
        ply
        rts

.macro SCENE_BEGIN_BATCH
        jsl blit_begin
        phk
        plb
.endmacro

columns:        .word 0
rows:           .word 0
cell_column:    .word 0
cell_row:       .word 0
cell:           .word 0

reset_map:
        stz columns
        lda is_map
        beq @done
        lda map+1
        sta call_scroll_rows+2
        lda map
        clc
        adc #MAP_SCROLL_ROWS
        sta call_scroll_rows+1
        ldy #MAP_CELL_HEIGHT
        lda [map],y
        sta cell_height
        ldy #MAP_HEIGHT
        jsr count_cells
        stx rows
        ldy #MAP_CELL_WIDTH
        lda [map],y
        ldy #MAP_WIDTH
        jsr count_cells
        stx columns
        SCENE_BEGIN_BATCH
        SCENE_CALL_MAP MAP_RESET
        lda view_left
        asl
        tax
        ldy view_top
        SCENE_CALL_MAP MAP_PLACE
        jsl blit_end
@done:  rts

; Gives X: how many cells of size A cover the length that is at Y in the map's table.
count_cells:
        sta left
        lda [map],y
        dec
        ldx #0
        sec
:       inx
        sbc left
        bcs :-
        rts

; Carry set if column X and row Y lie outside the map.
choose_cell:
        stx cell_column
        sty cell_row
        cpx columns
        bcs :+
        cpy rows
:       rts

; X, Y: the column and row. Gives the cell in A.
SCENE_ENTER ::kit_scene_cell
        stz cell
        jsr choose_cell
        bcs @done
        SCENE_BEGIN_BATCH
        ldx cell_column
        ldy cell_row
        SCENE_CALL_MAP MAP_GET_CELL
        sta cell
        jsl blit_end
@done:  lda cell
        SCENE_LEAVE

; A: the cell    X, Y: the column and row
SCENE_ENTER ::kit_scene_set_cell
        sta cell
        jsr choose_cell
        bcs @done
        SCENE_BEGIN_BATCH
        ldx cell_column
        ldy cell_row
        lda cell
        SCENE_CALL_MAP MAP_SET_CELL
        jsl blit_end
@done:  SCENE_LEAVE
