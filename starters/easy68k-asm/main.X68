* A saucer over the hills. The arrow keys push it, and each bounce off an edge scores a point.
* This file is yours: it needs no attribution. SPDX-License-Identifier: 0BSD

* The simulator's tasks. The number goes in D0, and TRAP #15 does the job.
TASK_TIME       EQU     8
TASK_STOP       EQU     9
TASK_KEYS       EQU     19
TASK_SLEEP      EQU     23
TASK_LOAD_SOUND EQU     74
TASK_PLAY_SOUND EQU     77
TASK_PEN        EQU     80
TASK_LINE       EQU     84
TASK_MODE       EQU     92
TASK_PEN_WIDTH  EQU     93
TASK_SHOW       EQU     94

KEY_ESCAPE      EQU     $1B
KEY_LEFT        EQU     $25
KEY_UP          EQU     $26
KEY_RIGHT       EQU     $27
KEY_DOWN        EQU     $28

PERIOD          EQU     2               hundredths of a second a frame: 50 frames a second
DAY             EQU     24*60*60*100    the clock goes back to 0 at midnight

* Fixed point: a long holds whole pixels in its high word, and a fraction of one in its low word.
* So ADD.L moves by less than a pixel, and the word at the long's address is the pixel to draw at.
PIXEL           EQU     $10000
PUSH            EQU     PIXEL/7         what a key adds to the speed in a frame
TOP_SPEED       EQU     8*PIXEL
SKY_TOP         EQU     72              the score is above this row

* What is kept for each of the two axes, as distances from its first byte.
POSITION        EQU     0
SPEED           EQU     4
LEAST           EQU     8
MOST            EQU     12
KEYS            EQU     16              two bytes: the key that pushes back, and the one that pushes on

DIGITS          EQU     4
DIGIT_PITCH     EQU     34
LAST_DIGIT_X    EQU     122
DIGIT_Y         EQU     14
LIT             EQU     $80F060         a colour is $BBGGRR
UNLIT           EQU     $202010

        ORG     $1000

* The build makes these from the [art] sections of blitsmith.ini, and from sounds.score.
        INCLUDE 'ship.X68'
        INCLUDE 'sky.X68'
        INCLUDE 'sounds.X68'

start   MOVEQ   #17,D1                  draw on a hidden picture, so that nothing flickers
        MOVEQ   #TASK_MODE,D0
        TRAP    #15
        LEA     sound_bounce,A1
        MOVEQ   #sound_bounce_slot,D1
        MOVEQ   #TASK_LOAD_SOUND,D0
        TRAP    #15
        JSR     sky_draw
        BSR     draw_score
        MOVEQ   #TASK_TIME,D0
        TRAP    #15
        MOVE.L  D1,frame_began

* Once a frame: draw, wait, show, put the sky back where the ship was, and move.
frame   BSR     draw_ship
        BSR     wait
        MOVEQ   #TASK_SHOW,D0
        TRAP    #15

        MOVE.W  across+POSITION,D3
        MOVE.W  down+POSITION,D4
        MOVE.W  #ship_width,D1
        MOVE.W  #ship_height,D2
        JSR     sky_restore

        LEA     across,A2
        BSR     glide
        LEA     down,A2
        BSR     glide

        MOVEQ   #KEY_ESCAPE,D1
        MOVEQ   #TASK_KEYS,D0
        TRAP    #15                     a key's code becomes $FF if it is down, and 0 if not
        TST.B   D1
        BEQ     frame
        MOVEQ   #TASK_STOP,D0
        TRAP    #15

* Each picture of the sheet is a routine, which takes x in D3 and y in D4.
draw_ship
        MOVE.W  across+POSITION,D3
        MOVE.W  down+POSITION,D4
        ADDQ.B  #1,frames
        BTST    #4,frames               this bit changes every 16 frames
        BNE     .second
        JMP     ship_0_draw             its RTS returns to our caller
.second JMP     ship_1_draw

* Returns when the next frame is due, so the game runs equally fast on every computer.
wait    MOVEQ   #TASK_TIME,D0
        TRAP    #15
        MOVE.L  D1,D2
        SUB.L   frame_began,D2
        BPL     .timed
        ADD.L   #DAY,D2                 midnight has passed
.timed  CMP.L   #PERIOD,D2
        BHS     .due
        MOVEQ   #1,D1                   sleep for a hundredth, and look again
        MOVEQ   #TASK_SLEEP,D0
        TRAP    #15
        BRA     wait
.due    MOVE.L  D1,frame_began
        RTS

* Moves the ship along the axis that A2 points to.
glide   MOVEQ   #0,D1
        MOVE.W  KEYS(A2),D1
        MOVEQ   #TASK_KEYS,D0
        TRAP    #15
        MOVE.L  SPEED(A2),D2
        BTST    #8,D1                   the first key's byte
        BEQ     .on
        CMP.L   #-TOP_SPEED,D2
        BLE     .on
        SUB.L   #PUSH,D2
.on     BTST    #0,D1                   the second key's
        BEQ     .go
        CMP.L   #TOP_SPEED,D2
        BGE     .go
        ADD.L   #PUSH,D2
.go     MOVE.L  D2,SPEED(A2)
        ADD.L   POSITION(A2),D2
        CMP.L   LEAST(A2),D2
        BLT     bounce
        CMP.L   MOST(A2),D2
        BGT     bounce
        MOVE.L  D2,POSITION(A2)
        RTS

bounce  NEG.L   SPEED(A2)
        ADDQ.W  #1,score
        MOVEQ   #sound_bounce_slot,D1
        MOVEQ   #sound_bounce_loops,D2
        MOVEQ   #TASK_PLAY_SOUND,D0
        TRAP    #15
* It runs on into draw_score.

* Draws the digits from the right. D5 is what is left of the number, and A3 the digit's x.
draw_score
        MOVEQ   #5,D1
        MOVEQ   #TASK_PEN_WIDTH,D0
        TRAP    #15
        MOVEQ   #0,D5
        MOVE.W  score,D5
        MOVE.W  #LAST_DIGIT_X,A3
.digit  DIVU    #10,D5                  the quotient is in the low word, and the remainder in the high
        SWAP    D5
        LEA     patterns,A0
        MOVE.B  0(A0,D5.W),D6
        CLR.W   D5
        SWAP    D5
        BSR     draw_digit
        SUB.W   #DIGIT_PITCH,A3
        CMP.W   #LAST_DIGIT_X-DIGITS*DIGIT_PITCH,A3
        BNE     .digit
        MOVEQ   #1,D1                   compiled pictures need a pen of width 1
        MOVEQ   #TASK_PEN_WIDTH,D0
        TRAP    #15
        RTS

* Draws the seven segments at the x in A3. Those whose bits are set in D6 are lit.
draw_digit
        LEA     segments,A0
        MOVEQ   #7-1,D7                 DBRA counts down to -1
.line   MOVE.L  #UNLIT,D1
        LSR.B   #1,D6                   this segment's bit goes into the carry
        BCC     .pen
        MOVE.L  #LIT,D1
.pen    MOVEQ   #TASK_PEN,D0
        TRAP    #15
        MOVEM.W (A0)+,D1-D4
        ADD.W   A3,D1
        ADD.W   #DIGIT_Y,D2
        ADD.W   A3,D3
        ADD.W   #DIGIT_Y,D4
        MOVEQ   #TASK_LINE,D0
        TRAP    #15
        DBRA    D7,.line
        RTS

* Each segment is a line from x, y to x, y.
segments
        DC.W    4,0,18,0                a      aaa
        DC.W    22,4,22,18              b     f   b
        DC.W    22,26,22,40             c     f   b
        DC.W    4,44,18,44              d      ggg
        DC.W    0,26,0,40               e     e   c
        DC.W    0,4,0,18                f     e   c
        DC.W    4,22,18,22              g      ddd

* The lit segments of 0 to 9, as the bits gfedcba.
patterns
        DC.B    %0111111,%0000110,%1011011,%1001111,%1100110
        DC.B    %1101101,%1111101,%0000111,%1111111,%1101111

* Memory starts as $FF, so every variable is given its first value.
across  DC.L    288*PIXEL,3*PIXEL,0,(640-ship_width)*PIXEL
        DC.B    KEY_LEFT,KEY_RIGHT
down    DC.L    160*PIXEL,3*PIXEL/2,SKY_TOP*PIXEL,(480-ship_height)*PIXEL
        DC.B    KEY_UP,KEY_DOWN
frame_began
        DC.L    0                       the time of day
score   DC.W    0
frames  DC.B    0

        END     start
