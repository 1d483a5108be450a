* Touchdown: set a craft down five times, with three craft to do it in. README.md has the rules.
* This file has the loop and the screens. flight.X68 moves things, and view.X68 draws them.
* It is yours to change, and needs no attribution. SPDX-License-Identifier: 0BSD

        ORG     $1000

        INCLUDE 'kit.X68'
        INCLUDE 'sounds.X68'            the build makes this from sounds.score

PERIOD          EQU     2               hundredths of a second a frame: 50 frames a second
HEAP_START      EQU     $800000
HEAP_SIZE       EQU     $600000
LANDINGS        EQU     5               to win
CRAFT_TO_START  EQU     3
PAUSE_FRAMES    EQU     100             after a landing or a crash

        INCLUDE 'flight.X68'
        INCLUDE 'view.X68'

start   MOVEQ   #PERIOD,D0
        BSR     start_frames
        LEA     HEAP_START,A0
        MOVE.L  #HEAP_SIZE,D0
        BSR     start_heap
        LOAD_SOUND theme
        LOAD_SOUND engine
        LOAD_SOUND refuel
        LOAD_SOUND crash
        LOAD_SOUND landed
        LOAD_SOUND victory
        LEA     terrain_file,A1
        BSR     load_bmp
        BEQ     no_terrain
        MOVE.L  A0,terrain
        BSR     draw_scenery

* ---- The screens. Each is a loop that calls next_frame, and ends by jumping to another ----

title   BSR     slow_frame
        BSR     wipe_message
        LEA     title_text,A1
        BSR     draw_message
        LEA     craft,A1                it waits on the yellow pad
        MOVE.W  #136,D3
        MOVE.W  #404-craft_height,D4
        BSR     body_place
        BSR     draw_craft
        PLAY_SOUND theme
        BSR     await_enter
        STOP_SOUND theme

new_game
        MOVE.L  frames,D0               no two players wait equally long
        BSR     random_seed
        CLR.W   score
        CLR.W   landings_made
        MOVE.W  #CRAFT_TO_START,craft_left

new_flight
        BSR     slow_frame
        BSR     wipe_message
        BSR     wipe_craft
        BSR     wipe_can
        BSR     begin_flight
        MOVEQ   #GAUGES-1,D7
.gauge  BSR     draw_a_gauge
        DBRA    D7,.gauge

* Once a frame: draw, show, wipe, and move. Things are wiped before they move, so that they know where they
* were, and so that the craft's feet feel only the ground.
flying  BSR     draw_things
        BSR     draw_craft
        BSR     draw_a_gauge
        BSR     end_frame
        BTST    #BIT_P,keys_pressed
        BEQ     .go_on
        BSR     pause
.go_on  BSR     wipe_craft
        BSR     wipe_meteors
        BTST    #BIT_ESCAPE,keys_pressed
        BNE     give_up
        BSR     fly
        CMP.W   #LANDED,D0
        BEQ     on_pad
        BLO     flying

wrecked BSR     stop_engines
        SUBQ.W  #1,craft_left
        PLAY_SOUND crash
        MOVE.L  A1,-(SP)                what went wrong
        MOVEQ   #0,D7
.blast  MOVE.W  D7,D0
        BSR     draw_blast
        BSR     end_frame
        BSR     wipe_craft
        BSR     draw_a_gauge
        ADDQ.W  #1,D7
        CMP.W   #BLAST_LENGTH,D7
        BLO     .blast
        BSR     slow_frame
        BSR     wipe_can
        BSR     draw_wreck
        MOVE.L  (SP)+,A1
        BSR     draw_message
        BSR     rest
        TST.W   craft_left
        BNE     new_flight
        LEA     lost_text,A1
        BRA     ending

on_pad  BSR     stop_engines
        ADD.W   D1,score
        ADDQ.W  #1,landings_made
        PLAY_SOUND landed
        BSR     slow_frame
        MOVE.L  A1,-(SP)
        BSR     wipe_can
        BSR     draw_craft
        MOVE.L  (SP)+,A1
        BSR     draw_message
        BSR     rest
        CMP.W   #LANDINGS,landings_made
        BLO     new_flight
        PLAY_SOUND victory
        LEA     won_text,A1

ending  BSR     slow_frame
        BSR     wipe_message
        BSR     draw_message
        BSR     await_enter
        BRA     new_game

give_up BSR     stop_engines
        BSR     wipe_can
        BRA     title

no_terrain
        MOVE.L  A1,-(SP)
        LEA     terrain_file,A1
        MOVEQ   #TASK_PRINT,D0
        TRAP    #15
        MOVE.L  (SP)+,A1                the reason
        TRAP    #15
        MOVEQ   #TASK_SHOW,D0
        TRAP    #15
        MOVEQ   #TASK_STOP,D0
        TRAP    #15

* ---- Waiting ----

end_frame
        ADDQ.L  #1,frames
        BRA     next_frame

await_enter
        BSR     end_frame
        BSR     draw_a_gauge
        MOVE.B  keys_pressed,D0
        AND.B   #(1<<BIT_ENTER)+(1<<BIT_SPACE),D0
        BEQ     await_enter
        RTS

pause   BSR     stop_engines
.wait   BSR     end_frame
        BTST    #BIT_P,keys_pressed
        BEQ     .wait
        RTS

rest    MOVEQ   #PAUSE_FRAMES-1,D7
.frame  BSR     end_frame
        BSR     draw_a_gauge
        DBRA    D7,.frame
        RTS

* Memory starts as $FF, so every variable is given its first value.
frames          DC.L    0
terrain         DC.L    0               its picture, on the heap
score           DC.W    0
landings_made   DC.W    0
craft_left      DC.W    CRAFT_TO_START

terrain_file    DC.B    'terrain.bmp',0

* A message is a heading and then more lines. Each ends in a zero, and another zero ends them all.
title_text      DC.B    'T O U C H D O W N',0
                DC.B    'THE ARROWS FIRE THE JETS.',0
                DC.B    'LAND FIVE TIMES, FALLING',0
                DC.B    'AT 40 OR LESS.',0
                DC.B    'GREEN PAYS DOUBLE.',0
                DC.B    'PRESS ENTER',0,0
won_text        DC.B    'MISSION COMPLETE!',0,'THE BASE HAS ITS SUPPLIES.',0,'ENTER FOR ANOTHER GO',0,0
lost_text       DC.B    'NO CRAFT LEFT',0,'ENTER FOR ANOTHER GO',0,0

* The build makes these from the [art] sections of blitsmith.ini. They come last, so that BSR can reach
* all of the code above; call them with JSR.
        NOLIST
        INCLUDE 'sky.X68'
        INCLUDE 'things.X68'
        INCLUDE 'meteor.X68'
        INCLUDE 'flame.X68'
        INCLUDE 'jet.X68'
        INCLUDE 'blast.X68'
        INCLUDE 'fonts.X68'
        LIST

        END     start
