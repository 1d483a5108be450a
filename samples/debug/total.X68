* Adds up five scores. It should print 150, and does not: docs/debug.md finds out why.
        ORG     $1000
START   CLR.W   TOTAL
        LEA     SCORES,A0
        MOVEQ   #4,D2           the count, less one for DBRA
NEXT    MOVE.W  (A0)+,D0
        BSR     ADD_UP
        DBRA    D2,NEXT
        BSR     FINISH
        MOVEQ   #0,D1
        MOVE.W  TOTAL,D1
        MOVEQ   #3,D0           print D1
        TRAP    #15
        SIMHALT

ADD_UP  ADD.W   D0,TOTAL
        RTS

FINISH  MOVE.L  #1,IS_DONE
        RTS

SCORES  DC.W    10,20,30,40,50
IS_DONE DC.W    0
TOTAL   DS.W    1
        END     START
