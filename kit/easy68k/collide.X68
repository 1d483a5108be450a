* Collisions, by boxes and by the colours of pixels. It needs tasks.X68.
* SPDX-License-Identifier: 0BSD

* make_box
*   In: A0 = room for a box, D3.W and D4.W = its left and top, D1.W and D2.W = its width and height
make_box
        MOVEM.W D3-D4,BOX_LEFT(A0)
        MOVEM.W D3-D4,BOX_RIGHT(A0)
        ADD.W   D1,BOX_RIGHT(A0)
        SUBQ.W  #1,BOX_RIGHT(A0)
        ADD.W   D2,BOX_BOTTOM(A0)
        SUBQ.W  #1,BOX_BOTTOM(A0)
        RTS

* boxes_overlap: they do unless one lies wholly to one side of the other.
*   In:  A0 and A1 = two boxes
*   Out: D0.L = 1 if they share a pixel; or 0, with Z set
boxes_overlap
        MOVE.W  BOX_LEFT(A0),D0
        CMP.W   BOX_RIGHT(A1),D0
        BGT     .apart
        MOVE.W  BOX_LEFT(A1),D0
        CMP.W   BOX_RIGHT(A0),D0
        BGT     .apart
        MOVE.W  BOX_TOP(A0),D0
        CMP.W   BOX_BOTTOM(A1),D0
        BGT     .apart
        MOVE.W  BOX_TOP(A1),D0
        CMP.W   BOX_BOTTOM(A0),D0
        BGT     .apart
        MOVEQ   #1,D0
        RTS
.apart  MOVEQ   #0,D0
        RTS

* pixel_colour: reads the hidden picture, so ask after wiping the sprites and before drawing them.
*   In:  D1.W and D2.W = x and y
*   Out: D0.L = the colour, or -1 off the screen
pixel_colour
        MOVEQ   #TASK_GET_POINT,D0
        TRAP    #15
        RTS

* box_has_colour: it takes 7 instructions a pixel, so give it a thin box, such as the row under two feet.
*   In:  A0 = a box of the screen, D0.L = a colour
*   Out: D0.L = 1 if any pixel has it; or 0, with Z set
box_has_colour
        MOVEM.L D1-D3,-(SP)
        MOVE.L  D0,D3
        MOVE.W  BOX_TOP(A0),D2
.row    MOVE.W  BOX_LEFT(A0),D1
.pixel  MOVEQ   #TASK_GET_POINT,D0
        TRAP    #15
        CMP.L   D3,D0
        BEQ     .found
        ADDQ.W  #1,D1
        CMP.W   BOX_RIGHT(A0),D1
        BLE     .pixel
        ADDQ.W  #1,D2
        CMP.W   BOX_BOTTOM(A0),D2
        BLE     .row
        MOVEQ   #0,D0
        BRA     .done
.found  MOVEQ   #1,D0
.done   MOVEM.L (SP)+,D1-D3
        RTS
