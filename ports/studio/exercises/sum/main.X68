* Adds up a table in a subroutine. Step through it, forwards and back.
* This file is yours: it needs no attribution. SPDX-License-Identifier: 0BSD

COUNT   EQU     5

        ORG     $1000

start   LEA     numbers,A0
        MOVEQ   #COUNT,D1
        BSR     add_up
        MOVE.L  D0,total

        LEA     answer,A1
        MOVE.L  total,D1
        MOVEQ   #17,D0
        TRAP    #15
        SIMHALT

* In: A0 = the first of D1.W words. Out: D0.L = their sum. It changes D1, D2 and A0.
add_up  MOVEQ   #0,D0
        BRA     .count
.next   MOVE.W  (A0)+,D2
        EXT.L   D2
        ADD.L   D2,D0
.count  DBRA    D1,.next
        RTS

numbers DC.W    10,200,3000,-4,50
total   DC.L    0
answer  DC.B    'The sum is ',0

        END     start
