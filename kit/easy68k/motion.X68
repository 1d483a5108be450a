* Motion in 8.8 fixed point. It needs tasks.X68.
*
* A speed is a word that counts 256ths of a pixel a frame: its high byte is whole pixels and its low byte
* a fraction. So $0180 is 1.5, and ordinary ADD and CMP work on it. A position has the same fraction,
* but is a long, since a byte could not cross the screen.
* SPDX-License-Identifier: 0BSD

FIX_ONE         EQU     256

* A body is something that moves. Let your own object begin with one.
BODY_X          EQU     0
BODY_Y          EQU     4
BODY_DX         EQU     8
BODY_DY         EQU     10
BODY_SIZE       EQU     12

* body_place: puts it there, at rest.
*   In: A1 = the body, D3.W and D4.W = x and y in pixels
body_place
        MOVEM.L D3-D4,-(SP)
        MULS    #FIX_ONE,D3
        MULS    #FIX_ONE,D4
        MOVEM.L D3-D4,BODY_X(A1)
        CLR.L   BODY_DX(A1)             and BODY_DY
        MOVEM.L (SP)+,D3-D4
        RTS

* body_push: adds to its speeds, for gravity or an engine.
*   In: A1 = the body, D0.W and D1.W = what to add across and down, D2.W = the top speed either way
body_push
        MOVEM.L D0-D3,-(SP)
        EXT.L   D2
        MOVE.W  BODY_DX(A1),D3
        BSR     .add
        MOVE.W  D0,BODY_DX(A1)
        MOVE.W  D1,D0
        MOVE.W  BODY_DY(A1),D3
        BSR     .add
        MOVE.W  D0,BODY_DY(A1)
        MOVEM.L (SP)+,D0-D3
        RTS
.add    EXT.L   D0                      in longs, so that the sum cannot overflow
        EXT.L   D3
        ADD.L   D3,D0
        MOVE.L  D2,D3
        CMP.L   D3,D0
        BGT     .limit
        NEG.L   D3
        CMP.L   D3,D0
        BGE     .within
.limit  MOVE.L  D3,D0
.within RTS

* body_step: moves it by its speeds, once a frame.
*   In:  A1 = the body
*   Out: as body_pixel
body_step
        MOVEM.W BODY_DX(A1),D3-D4       MOVEM extends each word's sign to a long
        ADD.L   D3,BODY_X(A1)
        ADD.L   D4,BODY_Y(A1)
* It runs on into body_pixel.

* body_pixel
*   In:  A1 = the body
*   Out: D3.L and D4.L = its x and y in pixels, as compiled pictures take them
body_pixel
        MOVEM.L BODY_X(A1),D3-D4
        ASR.L   #8,D3
        ASR.L   #8,D4
        RTS

* body_keep_in: stops it at the edges of a box.
*   In:  A1 = the body, A0 = the box
*   Out: as body_pixel
body_keep_in
        MOVE.L  D0,-(SP)
        BSR     body_pixel
        MOVE.W  BOX_LEFT(A0),D0
        CMP.W   D0,D3
        BLT     .side
        MOVE.W  BOX_RIGHT(A0),D0
        CMP.W   D0,D3
        BLE     .down
.side   MULS    #FIX_ONE,D0
        MOVE.L  D0,BODY_X(A1)
        CLR.W   BODY_DX(A1)
.down   MOVE.W  BOX_TOP(A0),D0
        CMP.W   D0,D4
        BLT     .end
        MOVE.W  BOX_BOTTOM(A0),D0
        CMP.W   D0,D4
        BLE     .done
.end    MULS    #FIX_ONE,D0
        MOVE.L  D0,BODY_Y(A1)
        CLR.W   BODY_DY(A1)
.done   MOVE.L  (SP)+,D0
        BRA     body_pixel

* fix_multiply: for friction or a bounce. The result is rounded down.
*   In:  D0.W and D1.W = two 8.8 numbers
*   Out: D0.L = their product, with the same fraction
fix_multiply
        MULS    D1,D0                   this has 16 bits of fraction
        ASR.L   #8,D0
        RTS
