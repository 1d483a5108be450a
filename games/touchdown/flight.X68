* Touchdown's rules: the craft, the meteors and the can of fuel. Nothing here draws.
* SPDX-License-Identifier: 0BSD

* In 256ths of a pixel a frame, or of that added in a frame.
GRAVITY         EQU     3
LIFT            EQU     9
SIDE_PUSH       EQU     5
TOP_SPEED       EQU     4*FIX_ONE       one pixel of the terrain, so the craft cannot pass through any
SAFE_FALL       EQU     40*4+3          the gauge shows a quarter of the speed
SAFE_DRIFT      EQU     25*4

FULL_TANK       EQU     700
CAN_FUEL        EQU     250
CAN_POINTS      EQU     50
PAD_POINTS      EQU     100             and a point for each 8 of fuel that is left

TERRAIN_SHIFT   EQU     2               a pixel of terrain.bmp is 4 of the screen
YELLOW_PAD      EQU     $20E0FF
GREEN_PAD       EQU     $50E030
SKY_TOP         EQU     64              the panel is above this row
FOOT_INSET      EQU     2

MOST_METEORS    EQU     2
METEOR_TOP      EQU     134             of the highest one's lane
METEOR_LANE     EQU     52

* What `fly` gives.
IN_FLIGHT       EQU     0
LANDED          EQU     1
CRASHED         EQU     2

* ---- A new flight ----

begin_flight
        MOVE.W  #SCREEN_WIDTH-160,D0
        BSR     random_below
        MOVEQ   #60,D3
        ADD.W   D0,D3
        MOVEQ   #SKY_TOP+8,D4
        LEA     craft,A1
        BSR     body_place
        MOVE.W  #FULL_TANK,fuel

        MOVE.W  #SCREEN_WIDTH-120,D0    the can hangs somewhere above the hills
        BSR     random_below
        MOVEQ   #50,D3
        ADD.W   D0,D3
        MOVE.W  #METEOR_TOP+MOST_METEORS*METEOR_LANE-8,D4
        MOVE.W  #can_width,D1
        MOVE.W  #can_height,D2
        LEA     can_box,A0
        BSR     make_box
        ST      can_is_there

        LEA     meteors,A0
        LEA     pool_give,A2
        BSR     pool_each
        MOVE.W  landings_made,D7        one meteor more after each landing, while the pool lasts
        MOVE.W  #METEOR_TOP,D4
        BRA     .count
.meteor BSR     pool_take
        BEQ     .done
        BSR     launch_meteor
        ADD.W   #METEOR_LANE,D4
.count  DBRA    D7,.meteor
.done   RTS

* Starts the meteor at A1 in the lane at D4. Later flights have faster ones.
launch_meteor
        MOVE.W  #SCREEN_WIDTH,D0
        BSR     random_below
        MOVE.W  D0,D3
        BSR     body_place
        MOVE.W  landings_made,D0
        MULU    #FIX_ONE/4,D0
        BSR     random_below
        ADD.W   #FIX_ONE*3/4,D0
        BTST    #0,POOL_COUNT+1(A0)     every other one goes left
        BNE     .aim
        NEG.W   D0
.aim    MOVE.W  D0,BODY_DX(A1)
        RTS

* ---- One frame ----

* Out: D0 = IN_FLIGHT, LANDED or CRASHED. For those two, A1 = a message; for a landing, D1 = its points.
fly     BSR     burn
        LEA     craft,A1
        MOVE.W  #TOP_SPEED,D2
        BSR     body_push
        BSR     body_step
        LEA     flying_room,A0
        BSR     body_keep_in
        BSR     meet_things
        BNE     .struck
        BRA     meet_ground
.struck LEA     meteor_text,A1
        MOVEQ   #CRASHED,D0
        RTS

* Lights the engines whose keys are held.   Out: D0 and D1 = the push across and down
burn    MOVE.B  keys_held,D2
        AND.B   #(1<<BIT_LEFT)+(1<<BIT_UP)+(1<<BIT_RIGHT),D2
        TST.W   fuel
        BNE     .light
        CLR.B   D2
.light  BSR     set_engines
        MOVEQ   #0,D0
        MOVEQ   #GRAVITY,D1
        BTST    #BIT_UP,D2
        BEQ     .left
        SUB.W   #LIFT,D1
        SUBQ.W  #2,fuel
.left   BTST    #BIT_LEFT,D2
        BEQ     .right
        SUBQ.W  #SIDE_PUSH,D0
        SUBQ.W  #1,fuel
.right  BTST    #BIT_RIGHT,D2
        BEQ     .tank
        ADDQ.W  #SIDE_PUSH,D0
        SUBQ.W  #1,fuel
.tank   TST.W   fuel
        BPL     .done
        CLR.W   fuel
.done   RTS

stop_engines
        CLR.B   D2
* It runs on into set_engines.

* In: D2 = the engines that burn, as the bits of their keys
set_engines
        TST.B   D2
        BEQ     .quiet
        TST.B   engines
        BNE     .done
        PLAY_SOUND engine
        BRA     .done
.quiet  TST.B   engines
        BEQ     .done
        STOP_SOUND engine
.done   MOVE.B  D2,engines
        RTS

* Moves the meteors, and lets the craft at D3,D4 meet them and the can.   Out: Z clear if one has struck it
meet_things
        MOVEM.L D3-D4,-(SP)
        ADDQ.W  #4,D3                   a little smaller than the picture, to be fair
        ADDQ.W  #4,D4
        MOVE.W  #craft_width-8,D1
        MOVE.W  #craft_height-8,D2
        LEA     hull_box,A0
        BSR     make_box
        TST.B   can_is_there
        BEQ     .rocks
        LEA     can_box,A1
        BSR     boxes_overlap
        BEQ     .rocks
        CLR.B   can_is_there
        ADD.W   #CAN_FUEL,fuel
        ADD.W   #CAN_POINTS,score
        PLAY_SOUND refuel
.rocks  CLR.B   is_struck
        LEA     meteors,A0
        LEA     move_meteor,A2
        BSR     pool_each
        MOVEM.L (SP)+,D3-D4
        TST.B   is_struck
        RTS

* One that leaves the screen comes back on the other side.
move_meteor
        BSR     body_step
        MOVE.L  #(SCREEN_WIDTH+meteor_width)*FIX_ONE,D0
        CMP.W   #SCREEN_WIDTH,D3
        BLT     .left
        SUB.L   D0,BODY_X(A1)
.left   CMP.W   #-meteor_width,D3
        BGE     .box
        ADD.L   D0,BODY_X(A1)
.box    ADDQ.W  #3,D3
        ADDQ.W  #3,D4
        MOVE.W  #meteor_width-6,D1
        MOVE.W  #meteor_height-6,D2
        LEA     meteor_box,A0
        BSR     make_box
        LEA     hull_box,A1
        BSR     boxes_overlap
        OR.B    D0,is_struck
        RTS

* Feels for the ground at each point of the hull of the craft at D3,D4.   Out: as fly
meet_ground
        MOVE.L  terrain,A0
        LEA     hull_points,A2
        MOVEQ   #HULL_COUNT-1,D7
.point  MOVEM.W (A2)+,D1-D2
        ADD.W   D3,D1
        ADD.W   D4,D2
        LSR.W   #TERRAIN_SHIFT,D1
        LSR.W   #TERRAIN_SHIFT,D2
        BSR     bmp_colour
        DBNE    D7,.point
        BNE     judge_landing
        CMP.W   #SCREEN_HEIGHT-craft_height,D4  a terrain may have a hole
        BGE     off_the_pad
        MOVEQ   #IN_FLIGHT,D0
        RTS

* Both feet must stand on one pad, whose colour is read from the screen.
judge_landing
        MOVE.W  D4,D2
        ADD.W   #craft_height,D2
        MOVE.W  D3,D1
        ADDQ.W  #FOOT_INSET,D1
        BSR     pixel_colour
        MOVE.L  D0,D5
        ADD.W   #craft_width-1-2*FOOT_INSET,D1
        BSR     pixel_colour
        CMP.L   D0,D5
        BNE     off_the_pad
        MOVE.W  fuel,D1
        LSR.W   #3,D1
        ADD.W   #PAD_POINTS,D1
        LEA     yellow_text,A1
        CMP.L   #YELLOW_PAD,D5
        BEQ     .speed
        ADD.W   D1,D1
        LEA     green_text,A1
        CMP.L   #GREEN_PAD,D5
        BNE     off_the_pad
.speed  CMP.W   #SAFE_FALL,craft+BODY_DY
        BGT     .fast
        MOVE.W  craft+BODY_DX,D0
        ADD.W   #SAFE_DRIFT,D0          one unsigned test then serves both directions
        CMP.W   #2*SAFE_DRIFT,D0
        BHI     .drift
        MOVEQ   #LANDED,D0
        RTS
.fast   LEA     fast_text,A1
        BRA     crash
.drift  LEA     drift_text,A1
        BRA     crash
off_the_pad
        LEA     missed_text,A1
crash   MOVEQ   #CRASHED,D0
        RTS

* From the craft's top left corner. Those at the bottom are the pixels just under it.
hull_points
        DC.W    FOOT_INSET,34,13,34,26,34,39-FOOT_INSET,34
        DC.W    0,20,39,20
        DC.W    12,0,27,0
HULL_COUNT     EQU     (*-hull_points)/4

* Where the craft's top left corner may be.
flying_room     DC.W    0,SKY_TOP+4,SCREEN_WIDTH-craft_width,SCREEN_HEIGHT-craft_height

craft           DC.L    0,(SKY_TOP+8)*FIX_ONE,0
meteors         POOL    MOST_METEORS,BODY_SIZE
hull_box        DS.B    BOX_SIZE
meteor_box      DS.B    BOX_SIZE
can_box         DC.W    0,SKY_TOP,0,SKY_TOP
fuel            DC.W    FULL_TANK
engines         DC.B    0
is_struck       DC.B    0
can_is_there    DC.B    0

yellow_text     DC.B    'TOUCHDOWN!',0,0
green_text      DC.B    'TOUCHDOWN!',0,'DOUBLE POINTS',0,0
fast_text       DC.B    'TOO FAST',0,'COME DOWN AT 40 OR LESS',0,0
drift_text      DC.B    'IT TIPPED OVER',0,'STOP DRIFTING BEFORE YOU LAND',0,0
missed_text     DC.B    'WRECKED',0,'BOTH FEET MUST BE ON A PAD',0,0
meteor_text     DC.B    'STRUCK BY A METEOR',0,0
                DS.W    0
