* Touchdown's picture. The scenery is drawn once; after that, only what something covered is drawn again.
* Compiled pictures take x and y in D3 and D4, and change D0-D4, A0 and A1.
* SPDX-License-Identifier: 0BSD

PANEL_COLOUR    EQU     $180C10
RULE_COLOUR     EQU     $84546C
UNLIT           EQU     $301C20
GAUGES          EQU     5

MESSAGE_TOP     EQU     96
MESSAGE_WIDTH   EQU     420
MESSAGE_HEIGHT  EQU     160
LINE_HEIGHT     EQU     24

BLAST_STEP      EQU     5               frames for each picture of the blast
BLAST_LENGTH    EQU     6*BLAST_STEP

* From the craft's top left corner.
FLAME_X         EQU     14
FLAME_Y         EQU     28
JET_Y           EQU     6
LEFT_JET_X      EQU     -6
RIGHT_JET_X     EQU     34

* ---- The scenery ----

draw_scenery
        JSR     sky_draw
        MOVE.L  terrain,A0
        LEA     part,A1
        CLR.L   BOX_LEFT(A1)
        MOVE.W  #SCREEN_WIDTH>>TERRAIN_SHIFT,BOX_RIGHT(A1)
        MOVE.W  #SCREEN_HEIGHT>>TERRAIN_SHIFT,BOX_BOTTOM(A1)
        MOVEQ   #0,D3
        MOVEQ   #0,D4
        MOVEQ   #1<<TERRAIN_SHIFT,D0
        BSR     draw_bmp
        BSR     find_horizon

        MOVE.L  #RULE_COLOUR,D1         a rectangle has an edge of the pen's colour
        MOVEQ   #TASK_PEN,D0
        TRAP    #15
        MOVE.L  #PANEL_COLOUR,D1
        MOVEQ   #TASK_FILL,D0
        TRAP    #15
        MOVEQ   #0,D1
        MOVEQ   #0,D2
        MOVE.W  #SCREEN_WIDTH-1,D3
        MOVEQ   #SKY_TOP-1,D4
        MOVEQ   #TASK_RECTANGLE,D0
        TRAP    #15
        MOVEQ   #20,D3
        MOVEQ   #5,D4
        LEA     panel_text,A1
        JMP     white_print             its RTS returns to our caller

* Finds the terrain's first row that is not all sky, so that wiping can skip those above it.
find_horizon
        MOVE.W  PICTURE_WIDTH(A0),D0
        MULU    PICTURE_HEIGHT(A0),D0
        MOVE.L  D0,D2
        MOVE.L  PICTURE_CLEAR(A0),D1
        LEA     PICTURE_PIXELS(A0),A1
.pixel  CMP.L   (A1)+,D1
        BNE     .found
        SUBQ.L  #1,D2
        BNE     .pixel
.found  SUB.L   D2,D0
        DIVU    PICTURE_WIDTH(A0),D0
        MOVE.W  D0,horizon
        RTS

* Draws the scenery again at D3,D4, D1 wide and D2 high. It changes D0-D4, A0 and A1.
wipe    LEA     part,A0
        BSR     make_box
        JSR     sky_restore
        LEA     part,A1
        MOVEM.W (A1),D1-D4
        ASR.W   #TERRAIN_SHIFT,D1       from the screen's pixels to the terrain's
        ASR.W   #TERRAIN_SHIFT,D2
        ASR.W   #TERRAIN_SHIFT,D3
        ASR.W   #TERRAIN_SHIFT,D4
        CMP.W   horizon,D4
        BLT     .done
        MOVEM.W D1-D4,(A1)
        MOVEM.W (A1),D3-D4
        ASL.W   #TERRAIN_SHIFT,D3
        ASL.W   #TERRAIN_SHIFT,D4
        MOVE.L  terrain,A0
        MOVEQ   #1<<TERRAIN_SHIFT,D0
        BSR     draw_bmp
.done   RTS

* ---- The craft ----

* Notes that the craft's picture will cover the box of D1 by D2 whose corner is D5,D6 from the craft's.
* Out: D3,D4 = the craft's corner
cover   LEA     craft,A1
        BSR     body_pixel
        ADD.W   D3,D5
        ADD.W   D4,D6
        MOVEM.W D1-D2/D5-D6,covered
        RTS

wipe_craft
        MOVEM.W covered,D1-D4
        BRA     wipe

* Calls frame D0 of the table at A0, D5 across and D6 down from the craft's corner.
draw_beside
        LEA     craft,A1
        BSR     body_pixel
        ADD.W   D5,D3
        ADD.W   D6,D4
        LSL.W   #2,D0
        MOVE.L  0(A0,D0.W),A0
        JMP     (A0)

draw_craft
        BTST    #BIT_UP,engines
        BEQ     .left
        MOVEQ   #flame_frames,D0
        BSR     flicker
        LEA     flame_draw_table,A0
        MOVEQ   #FLAME_X,D5
        MOVEQ   #FLAME_Y,D6
        BSR     draw_beside
.left   BTST    #BIT_RIGHT,engines      a jet blows away from where it pushes
        BEQ     .right
        MOVEQ   #2,D0
        BSR     flicker
        LEA     jet_draw_table,A0
        MOVEQ   #LEFT_JET_X,D5
        MOVEQ   #JET_Y,D6
        BSR     draw_beside
.right  BTST    #BIT_LEFT,engines
        BEQ     .craft
        MOVEQ   #2,D0
        BSR     flicker
        ADDQ.W  #2,D0
        LEA     jet_draw_table,A0
        MOVEQ   #RIGHT_JET_X,D5
        MOVEQ   #JET_Y,D6
        BSR     draw_beside
.craft  MOVEQ   #LEFT_JET_X,D5
        MOVEQ   #0,D6
        MOVE.W  #RIGHT_JET_X+jet_width-LEFT_JET_X,D1
        MOVE.W  #FLAME_Y+flame_height,D2
        BSR     cover
        JMP     craft_draw

* In: D0 = how many pictures there are   Out: D0 = the one for this frame
flicker MOVEQ   #0,D1
        MOVE.W  frames+2,D1
        LSR.W   #1,D1
        DIVU    D0,D1
        SWAP    D1                      the remainder
        MOVE.W  D1,D0
        RTS

* In: D0.W = frames since the crash
draw_blast
        EXT.L   D0
        DIVU    #BLAST_STEP,D0
        MOVEQ   #0,D5
        MOVEQ   #-4,D6
        MOVE.W  #blast_width,D1
        MOVE.W  #blast_height,D2
        BSR     cover
        LEA     blast_draw_table,A0
        MOVEQ   #0,D5
        MOVEQ   #-4,D6
        BRA     draw_beside

draw_wreck
        LEA     craft,A1
        BSR     body_pixel
        CMP.W   #METEOR_TOP+MOST_METEORS*METEOR_LANE,D4
        BLT     .done                   nothing is left of one that was struck in the air
        ADD.W   #craft_height-wreck_height,D4
        JSR     wreck_draw
.done   RTS

* ---- The meteors and the can ----

* The can stands still, so it is wiped only when it has gone.
draw_things
        TST.B   can_is_there
        BNE     .can
        BSR     wipe_can
        BRA     .rocks
.can    MOVEM.W can_box,D3-D4
        JSR     can_draw
        ST      can_is_drawn
.rocks  LEA     meteors,A0
        LEA     .meteor,A2
        BRA     pool_each
.meteor BSR     body_pixel
        BTST    #4,D3                   it turns as it goes
        BNE     .turned
        JMP     meteor_0_draw
.turned JMP     meteor_1_draw

wipe_meteors
        LEA     meteors,A0
        LEA     .meteor,A2
        BRA     pool_each
.meteor BSR     body_pixel
        MOVE.W  #meteor_width,D1
        MOVE.W  #meteor_height,D2
        BRA     wipe

wipe_can
        TST.B   can_is_drawn
        BEQ     .done
        CLR.B   can_is_drawn
        MOVEM.W can_box,D3-D4
        MOVE.W  #can_width,D1
        MOVE.W  #can_height,D2
        BSR     wipe
.done   RTS

* ---- The panel ----

* One gauge in each frame is quick enough for the eye, and keeps the frames even.
draw_a_gauge
        MOVE.W  next_gauge,D0
        SUBQ.W  #1,D0
        BPL     .chosen
        MOVEQ   #GAUGES-1,D0
.chosen MOVE.W  D0,next_gauge
        LSL.W   #3,D0
        LEA     gauge_list,A0
        MOVEM.L 0(A0,D0.W),A0-A1
        MOVE.W  (A1),D0
        CMP.L   #speed_gauge,A0
        BNE     show_number
        ASR.W   #2,D0
        BPL     show_number
        CLR.W   D0                      it is rising
        BRA     show_number

* Each gauge, and the word that it shows.
gauge_list      DC.L    fuel_gauge,fuel,speed_gauge,craft+BODY_DY,craft_gauge,craft_left
                DC.L    landed_gauge,landings_made,score_gauge,score

fuel_gauge      DISPLAY 20,25,3,3,$30C0FF,UNLIT
speed_gauge     DISPLAY 152,25,3,3,$F0E060,UNLIT
craft_gauge     DISPLAY 308,25,1,3,$6060FF,UNLIT
landed_gauge    DISPLAY 422,25,1,3,$50E030,UNLIT
score_gauge     DISPLAY 530,25,4,3,$FFFFFF,UNLIT

* ---- Messages ----

* In: A1 = a heading and more lines. Each is centred.
draw_message
        MOVE.W  #MESSAGE_TOP,D6
        MOVE.L  A1,A2
        LEA     amber_print,A3
.line   MOVE.L  A2,A1
        MOVE.W  #(SCREEN_WIDTH+white_width)/2,D3
.letter SUB.W   #white_width/2,D3
        TST.B   (A2)+
        BNE     .letter
        MOVE.W  D6,D4
        JSR     (A3)
        CMP.L   #amber_print,A3
        BNE     .next
        ADD.W   #LINE_HEIGHT/2,D6
        LEA     white_print,A3
.next   ADD.W   #LINE_HEIGHT,D6
        TST.B   (A2)
        BNE     .line
        RTS

wipe_message
        MOVE.L  A1,-(SP)
        MOVE.W  #(SCREEN_WIDTH-MESSAGE_WIDTH)/2,D3
        MOVE.W  #MESSAGE_TOP,D4
        MOVE.W  #MESSAGE_WIDTH,D1
        MOVE.W  #MESSAGE_HEIGHT,D2
        BSR     wipe
        MOVE.L  (SP)+,A1
        RTS

horizon         DC.W    0
next_gauge      DC.W    0
covered         DC.W    0,0,0,SKY_TOP   by the craft: the width, the height, x and y
part            DS.B    BOX_SIZE
can_is_drawn    DC.B    0
panel_text      DC.B    'FUEL       FALL       CRAFT    LANDED     SCORE',0
                DS.W    0
