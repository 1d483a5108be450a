* The game loop: a hidden picture to draw on, a steady pace, and the keys. It needs tasks.X68.
*
*       MOVEQ   #2,D0                   50 frames a second
*       BSR     start_frames
* loop  ...                             draw
*       BSR     next_frame
*       BTST    #BIT_LEFT,keys_held
*       ...
*
* An EXG of a register with itself does nothing. Those here tell `blitsmith run` what is work and what is not.
* SPDX-License-Identifier: 0BSD

* The bits of keys_held and keys_pressed.
BIT_LEFT        EQU     0
BIT_UP          EQU     1
BIT_RIGHT       EQU     2
BIT_DOWN        EQU     3
BIT_SPACE       EQU     4
BIT_ENTER       EQU     5
BIT_ESCAPE      EQU     6
BIT_P           EQU     7

FRAME_DAY       EQU     24*60*60*100    the clock goes back to 0 at midnight
FRAME_CATCH_UP  EQU     10              a longer delay is skipped, not made up

* start_frames: call it first. The first frame may take as long as it needs.
*   In: D0.W = hundredths of a second a frame
start_frames
        EXG     D3,D3                   a pass of the loop begins
        MOVEM.L D0-D1,-(SP)
        MOVE.W  D0,frame_period+2
        MOVEQ   #17,D1                  draw on a hidden picture, so that nothing flickers
        MOVEQ   #TASK_MODE,D0
        TRAP    #15
        MOVEM.L (SP)+,D0-D1
* It runs on into slow_frame.

* slow_frame: says that this frame sets up a screen, and may take as long as it needs.
slow_frame
        EXG     D5,D5                   this pass is loading
        ST      frame_is_slow
        RTS

* next_frame: waits until the frame is due, shows the hidden picture, and reads the keys.
* Frames are due at fixed times, so the game runs equally fast on every computer that can keep up.
next_frame
        MOVEM.L D0-D2,-(SP)
        BSR     frame_age
        TST.B   frame_is_slow
        BNE     .afresh
        CMP.L   frame_period,D2
        BLT     .wait
        EXG     D6,D6                   this pass is late
        SUB.L   frame_period,D2
        CMP.L   #FRAME_CATCH_UP,D2
        BLE     .wait                   the next frames will hurry
.afresh MOVE.L  D1,frame_began          count from now
        CLR.B   frame_is_slow

* Nothing may be written while waiting, not even a return address, so this does frame_age's job itself.
.wait   EXG     D1,D1                   waiting begins
        BRA     .look
.sleep  MOVEQ   #1,D1
        MOVEQ   #TASK_SLEEP,D0
        TRAP    #15
.look   MOVEQ   #TASK_TIME,D0
        TRAP    #15
        SUB.L   frame_began,D1
        BPL     .today
        ADD.L   #FRAME_DAY,D1
.today  SUB.L   frame_period,D1
        ADDQ.L  #1,D1
        BMI     .sleep
        BEQ     .look                   a sleep may last too long, so the last hundredth is watched
        EXG     D2,D2                   waiting ends

        MOVE.L  frame_began,D1
        ADD.L   frame_period,D1
        CMP.L   #FRAME_DAY,D1
        BLT     .show
        SUB.L   #FRAME_DAY,D1
.show   MOVE.L  D1,frame_began
        MOVEQ   #TASK_SHOW,D0
        TRAP    #15
        EXG     D3,D3
        BSR     frame_keys
        MOVEM.L (SP)+,D0-D2
        RTS

* Out: D1 = the time of day, D2 = hundredths since the frame began. It changes D0.
frame_age
        MOVEQ   #TASK_TIME,D0
        TRAP    #15
        MOVE.L  D1,D2
        SUB.L   frame_began,D2
        BPL     .today
        ADD.L   #FRAME_DAY,D2           midnight has passed
.today  RTS

* Asks about four keys at a time, and keeps one bit of each answer. It changes D0-D2.
frame_keys
        MOVEQ   #TASK_KEYS,D0
        MOVE.L  #$25262728,D1           left, up, right, down
        TRAP    #15
        AND.L   #$01020408,D1
        MOVE.L  D1,D2
        MOVE.L  #$200D1B50,D1           space, Enter, Escape, P
        TRAP    #15
        AND.L   #$10204080,D1
        OR.L    D2,D1
        MOVE.W  D1,D2                   fold the four bytes into one
        SWAP    D1
        OR.W    D2,D1
        MOVE.B  D1,D2
        LSR.W   #8,D1
        OR.B    D2,D1
        MOVE.B  keys_held,D2
        NOT.B   D2
        AND.B   D1,D2                   down now, and not before
        MOVE.B  D1,keys_held
        MOVE.B  D2,keys_pressed
        RTS

* Memory starts as $FF, so every variable is given its first value.
frame_period    DC.L    0
frame_began     DC.L    0               the time of day at which this frame was due to
frame_is_slow   DC.B    0
keys_held       DC.B    0
keys_pressed    DC.B    0               those that have just gone down
                DS.W    0               what follows begins at an even address
