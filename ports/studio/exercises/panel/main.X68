* The hardware panel: the switches light the LEDs, and the digits show them in hexadecimal.
* This file is yours: it needs no attribution. SPDX-License-Identifier: 0BSD

DIGITS  EQU     $E00000                 eight of them, at every other address
LEDS    EQU     $E00010
SWITCHES EQU    $E00012
BUTTONS EQU     $E00014                 a bit is 0 while its button is down

        ORG     $1000

start   LEA     advice,A1
        MOVEQ   #13,D0
        TRAP    #15
        LEA     patterns,A0

loop    MOVEQ   #0,D2
        MOVE.B  BUTTONS,D2
        NOT.B   D2
        OR.B    SWITCHES,D2
        MOVE.B  D2,LEDS

        MOVE.W  D2,D3
        LSR.W   #4,D3
        MOVE.B  0(A0,D3.W),DIGITS+12
        AND.W   #$F,D2
        MOVE.B  0(A0,D2.W),DIGITS+14

        MOVEQ   #1,D1                   rest for a hundredth of a second
        MOVEQ   #23,D0
        TRAP    #15
        BRA     loop

* The lit segments of 0 to F, as the bits gfedcba.
patterns
        DC.B    $3F,$06,$5B,$4F,$66,$6D,$7D,$07,$7F,$6F,$77,$7C,$39,$5E,$79,$71
advice  DC.B    'Flip the switches, or hold the buttons.',0

        END     start
