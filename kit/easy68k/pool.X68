* A pool: a fixed number of objects of one size, for shots, rocks and the like.
*
* shots POOL    8,SHOT_SIZE             room for 8; the size is even, and defined further up
*
* Each object has a word before it that says whether it is in use. Objects never move.
* SPDX-License-Identifier: 0BSD

POOL_ROOM       EQU     0               how many objects it can hold
POOL_STEP       EQU     2               bytes from one to the next
POOL_COUNT      EQU     4               how many are in use
POOL_FIRST      EQU     8
POOL_IN_USE     EQU     -2              from an object

POOL    MACRO
        DC.W    \1,(\2)+2,0
        DCB.B   (\1)*((\2)+2),0
        ENDM

* pool_take: the object is not cleared.
*   In:  A0 = the pool
*   Out: A1 = an object; or 0, with Z set, if all are in use
pool_take
        MOVEM.L D0,-(SP)
        SUB.L   A1,A1
        MOVE.W  POOL_COUNT(A0),D0
        CMP.W   POOL_ROOM(A0),D0
        BEQ     .done
        LEA     POOL_FIRST(A0),A1
        BRA     .test
.next   ADD.W   POOL_STEP(A0),A1
.test   TST.W   POOL_IN_USE(A1)
        BNE     .next
        ADDQ.W  #1,POOL_COUNT(A0)
        MOVE.W  #1,POOL_IN_USE(A1)
.done   MOVEM.L (SP)+,D0                unlike MOVE, it leaves Z alone
        RTS

* pool_give: it does no harm to give an object twice.
*   In: A0 = the pool, A1 = one of its objects
pool_give
        TST.W   POOL_IN_USE(A1)
        BEQ     .done
        CLR.W   POOL_IN_USE(A1)
        SUBQ.W  #1,POOL_COUNT(A0)
.done   RTS

* pool_each: calls a routine for each object in use, with the pool in A0 and the object in A1.
* The routine may change any register, and give or take objects. To empty a pool, pass pool_give.
*   In: A0 = the pool, A2 = the routine
pool_each
        MOVEM.L D0-D7/A0-A6,-(SP)
        LEA     POOL_FIRST(A0),A1
        MOVE.W  POOL_ROOM(A0),D0
        BRA     .count
.object TST.W   POOL_IN_USE(A1)
        BEQ     .next
        MOVEM.L D0/A0-A2,-(SP)
        JSR     (A2)
        MOVEM.L (SP)+,D0/A0-A2
.next   ADD.W   POOL_STEP(A0),A1
.count  DBRA    D0,.object
        MOVEM.L (SP)+,D0-D7/A0-A6
        RTS
