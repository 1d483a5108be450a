; Turns the tables of a level's SVG file into rows of stops.

; The middle of the bottom edge of a group.
PLACE   macro
        fcb     \1_bottom,(\1_left+\1_right)/2
        endm

; The variables from `layout` on, for the drawing \1.
LAYOUT  macro
        fdb     \1_draw,\1_name,\1_floors
        fcb     \1_ladder_count
        fdb     \1_ladder_boxes
        fcb     \1_broken_count
        fdb     \1_broken_boxes
        PLACE   \1_start
        PLACE   \1_brute
        PLACE   \1_cat
        PLACE   \1_furnace
        PLACE   \1_hammer1
        PLACE   \1_hammer2
        if      (\1_floors_left<-120)|(\1_floors_right>120)|(\1_floors_bottom<-124)|(\1_floors_top>106)
        error   "\1.svg: keep the floors within 120 of the middle, 124 below it and 106 above"
        endif
        if      (\1_brute_left+\1_brute_right<-188)|(\1_brute_left+\1_brute_right>188)|(\1_brute_bottom>82)
        error   "\1.svg: keep the brute's feet within 94 of the middle and 82 above it"
        endif
        endm

LAYOUTS equ     3
layouts
        LAYOUT  zigzag
        LAYOUT  gables
        LAYOUT  cascade

zigzag_name
        KIT_TEXT 26,0,10,"THE ZIGZAG"
        fcb     0
gables_name
        KIT_TEXT 26,0,10,"THE GABLES"
        fcb     0
cascade_name
        KIT_TEXT 26,0,10,"THE CASCADE"
        fcb     0

; The variables from `difficulty` on.
LEVELS  equ     9
difficulties
        fcb     124,48,110,40,1,240
        fcb     128,54,80,56,2,170
        fcb     136,58,75,64,2,130
        fcb     148,64,65,80,3,110
        fcb     152,68,50,88,3,100
        fcb     160,72,45,96,3,90
        fcb     176,78,35,104,3,80
        fcb     180,84,25,112,3,70
        fcb     192,90,20,128,3,60

; Gives the layout's number in B.
layout_of_level
        ldb     level
1       subb    #LAYOUTS
        bcc     1b
        addb    #LAYOUTS
        rts

; Copies record B, of A bytes, from the table at X to U.
copy_record
        pshs    a
        mul
        abx
        puls    b
1       lda     ,x+
        sta     ,u+
        decb
        bne     1b
        rts

load_level
        jsr     kit_loading
        ldx     #turn
1       clr     ,x+
        cmpx    #turn_end
        blo     1b
        bsr     layout_of_level
        lda     #layout_end-layout
        ldx     #layouts
        ldu     #layout
        bsr     copy_record
        ldb     level
        lda     #difficulty_end-difficulty
        ldx     #difficulties
        bsr     copy_record

        bsr     add_floors
        ldx     #ladder_list
        clra
        jsr     add_ladders
        ldx     #broken_list
        lda     #BROKEN
        jsr     add_ladders
        ldd     furnace_place
        jsr     insert_stop
        lda     #FURNACE
        sta     STOP_KIND,x
        clr     STOP_ACROSS,x           ; it is no ladder's end
        stx     furnace_stop
        jmp     link_stops

; Each stroke, which is x1, y1, x2, y2 with the left end first, becomes two stops.
add_floors
        ldu     #stops
        ldy     floor_strokes
        ldb     ,y+
        pshs    b
.floor  cmpu    #stops+(MOST_STOPS-2)*STOP
        lbhi    too_many_stops
        bsr     slope_of
        stb     STOP_SLOPE,u
        stb     STOP+STOP_SLOPE,u
        lda     #LEFT_END
        bsr     .end
        lda     #RIGHT_END
        bsr     .end
        dec     ,s
        bne     .floor
        stu     stops_end
        puls    b,pc
.end    sta     STOP_KIND,u
        ldd     ,y++
        std     STOP_X,u                ; and the whole part of STOP_Y
        lda     #$80                    ; a half, so that dropping the fraction rounds
        sta     STOP_Y+1,u
        leau    STOP,u
        rts

; B = 256 * rise / run for the stroke at Y, rounded, by repeated subtraction.
slope_of
        ldb     2,y
        subb    ,y
        clra
        pshs    d
        lsrb
        lda     3,y
        suba    1,y
        pshs    cc
        bpl     1f
        nega
1       ldx     #-1
2       leax    1,x
        cmpx    #127                    ; no floor is steeper
        beq     3f
        subd    1,s
        bcc     2b
3       tfr     x,d
        puls    cc
        bpl     4f
        negb
4       puls    x,pc

; Adds the ladders of the list at X, whose boxes are left, bottom, right, top. A is BROKEN or 0.
add_ladders
        ldb     ,x
        ldy     1,x
        pshs    d
        tstb
        beq     .done
.ladder lda     1,y
        ldb     #FOOT
        bsr     .end
        lda     3,y
        adda    #6                      ; through the girder
        ldb     #HEAD
        bsr     .end
        leay    4,y
        dec     1,s
        bne     .ladder
.done   puls    d,pc
.end    orb     2,s
        pshs    b
        ldb     2,y
        subb    ,y
        lsrb
        addb    ,y
        bsr     insert_stop
        puls    b
        stb     STOP_KIND,x
        sty     STOP_ACROSS,x           ; by which link_stops knows the two ends of a ladder
        rts

; Makes a stop on the ground at A = y, B = x, and gives it in X. Keeps Y.
insert_stop
        pshs    b
        jsr     need_ground
        ldu     stops_end
        cmpu    #stops+MOST_STOPS*STOP
        lbhs    too_many_stops
        leau    STOP,u
        stu     stops_end
        leax    STOP,x
        pshs    x
1       lda     -STOP-1,u               ; move the rest up, which leaves a copy of the stop on the left
        sta     ,-u
        cmpu    ,s
        bhi     1b
        puls    x
        lda     ,s
        jsr     height_at
        std     STOP_Y,x
        puls    b
        stb     STOP_X,x
        rts

link_stops
        ldy     #stops
.stop   lda     STOP_KIND,y
        bita    #FOOT|HEAD
        bne     .ladder
        ldd     #-1*256+(-24&$FF)       ; how far past an end its link is, and the far side of a gap
        pshs    d
        lda     STOP_KIND,y
        cmpa    #LEFT_END
        beq     1f
        neg     ,s
        neg     1,s
1       ldd     STOP_X,y
        adda    ,s+
        exg     a,b
        jsr     find_ground
        stx     STOP_LINK,y
        ldx     #0
        ldd     STOP_X,y
        adda    ,s+
        bvs     3f                      ; that is off the screen
        addb    #6
        exg     a,b
        jsr     find_ground
3       stx     STOP_ACROSS,y
        bra     .next
.ladder ldx     #stops-STOP
        ldu     STOP_ACROSS,y
2       leax    STOP,x
        cmpu    STOP_ACROSS,x
        bne     2b
        cmpa    STOP_KIND,x
        beq     2b
        stx     STOP_LINK,y
.next   leay    STOP,y
        cmpy    stops_end
        blo     .stop
        rts

; ---- Mistakes in a redrawn level ----

; As find_ground, for what must stand on some.
need_ground
        jsr     find_ground
        beq     .none
        rts
.none   ldx     #.words
        bra     show_mistake
.words  KIT_TEXT KIT_SMALL,0,0,"A LADDER OR PLACE HAS NO FLOOR"
        fcb     0

too_many_stops
        ldx     #.words
        bra     show_mistake
.words  KIT_TEXT KIT_SMALL,0,0,"OVER 31 FLOORS AND LADDERS"
        fcb     0

show_mistake
        pshs    x
        lda     #MISTAKE_SCREEN
        sta     screen
1       jsr     kit_frame
        ldx     ,s
        jsr     print
        bra     1b
