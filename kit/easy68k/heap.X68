* A heap: memory that is taken and given back in pieces of any size.
*
* It is a row of blocks with no gaps. Each begins with its size and a tag that says whether it is free.
* heap_take uses the first free block that is large enough, and joins free neighbours as it meets them.
* SPDX-License-Identifier: 0BSD

BLOCK_SIZE      EQU     0               in bytes, with this header
BLOCK_TAG       EQU     4
BLOCK_HEADER    EQU     8
BLOCK_FREE      EQU     'FREE'
BLOCK_USED      EQU     'USED'

* start_heap: call it first. The memory from $800000 to $E00000 is usually free.
*   In: A0 = an even address, D0.L = the size in bytes, at least 8
start_heap
        MOVE.L  D0,-(SP)
        AND.W   #$FFFC,D0
        MOVE.L  D0,BLOCK_SIZE(A0)
        MOVE.L  #BLOCK_FREE,BLOCK_TAG(A0)
        MOVE.L  A0,heap_first
        ADD.L   A0,D0
        MOVE.L  D0,heap_end
        MOVE.L  (SP)+,D0
        RTS

* heap_take: the memory is not cleared.
*   In:  D0.L = how many bytes
*   Out: A0 = their address; or 0, with Z set, if there is no room
heap_take
        MOVEM.L D0-D1/A1,-(SP)
        ADD.L   #BLOCK_HEADER+3,D0
        BCS     .full
        AND.W   #$FFFC,D0               a whole number of longs
        MOVE.L  heap_first,A1
.next   MOVE.L  A1,A0                   A0 is this block, and A1 the one after it
        CMP.L   heap_end,A0
        BHS     .full
        ADD.L   BLOCK_SIZE(A0),A1
        CMP.L   #BLOCK_FREE,BLOCK_TAG(A0)
        BNE     .next
.join   CMP.L   heap_end,A1
        BHS     .measure
        CMP.L   #BLOCK_FREE,BLOCK_TAG(A1)
        BNE     .measure
        ADD.L   BLOCK_SIZE(A1),A1
        BRA     .join
.measure
        MOVE.L  A1,D1
        SUB.L   A0,D1
        MOVE.L  D1,BLOCK_SIZE(A0)
        SUB.L   D0,D1                   what would be left over
        BCS     .next
        CMP.L   #BLOCK_HEADER,D1
        BLO     .found                  too little to be a block
        MOVE.L  D0,BLOCK_SIZE(A0)
        MOVE.L  D1,BLOCK_SIZE(A0,D0.L)
        MOVE.L  #BLOCK_FREE,BLOCK_TAG(A0,D0.L)
.found  MOVE.L  #BLOCK_USED,BLOCK_TAG(A0)
        ADDQ.L  #BLOCK_HEADER,A0
        BRA     .done
.full   SUB.L   A0,A0
.done   MOVE.L  A0,D0                   sets Z, which MOVEM leaves alone
        MOVEM.L (SP)+,D0-D1/A1
        RTS

* heap_give: gives back what heap_take gave.
*   In:  A0 = the address
*   Out: Z clear, and nothing changed, if that is no block in use
heap_give
        MOVEM.L D0/A0,-(SP)
        SUBQ.L  #BLOCK_HEADER,A0
        MOVE.L  A0,D0
        LSR.B   #1,D0
        BCS     .wrong                  an odd address
        CMP.L   heap_first,A0
        BLO     .wrong
        CMP.L   heap_end,A0
        BHS     .wrong
        CMP.L   #BLOCK_USED,BLOCK_TAG(A0)
        BNE     .wrong
        MOVE.L  #BLOCK_FREE,BLOCK_TAG(A0)
        MOVEQ   #0,D0
        BRA     .done
.wrong  MOVEQ   #1,D0
.done   MOVEM.L (SP)+,D0/A0
        RTS

heap_first      DC.L    0
heap_end        DC.L    0
