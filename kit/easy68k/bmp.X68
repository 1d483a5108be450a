* BMP files: loading one, reading its pixels, and drawing any part of it. It needs tasks.X68 and heap.X68.
*
* A file is unpacked once into a picture on the heap, which has a long for each pixel, from the top left.
* It may have 1, 4, 8, 24 or 32 bits a pixel, which is all that Paint saves, and up to 4096 pixels each way.
* Compiled pictures are far faster. This is for art that is to be changed without assembling again.
* SPDX-License-Identifier: 0BSD

PICTURE_WIDTH   EQU     0
PICTURE_HEIGHT  EQU     2
PICTURE_CLEAR   EQU     4               the colour that is not drawn: magenta, until you change it
PICTURE_PIXELS  EQU     8

* Where things are in a file. Its numbers have their low byte first, unlike the 68000's.
BMP_PIXELS_AT   EQU     10
BMP_HEADER_SIZE EQU     14              the palette follows that header
BMP_WIDTH       EQU     18
BMP_HEIGHT      EQU     22              negative if the rows run from the top down
BMP_BITS        EQU     28
BMP_PACKING     EQU     30              0 for none, or 3 if masks say where the colours are
BMP_RED_MASK    EQU     54
BMP_BLUE_MASK   EQU     62
BMP_HEAD        EQU     1280            this much holds any header and its palette
BMP_LARGEST     EQU     4096

* load_bmp: give the picture back with heap_give when you no longer need it.
*   In:  A1 = the file's name
*   Out: A0 = the picture; or 0, with Z set and A1 = a sentence that says why
load_bmp
        MOVEM.L D0-D7/A2-A6,-(SP)
        SUB.L   A5,A5                   A5 will be the picture
        SUB.L   A6,A6                   and A6 room for one row of the file
        MOVEQ   #TASK_OPEN,D0
        TRAP    #15
        MOVE.L  D1,bmp_file
        TST.L   D1
        BPL     .opened
        LEA     bmp_missing,A1
        BRA     .done
.opened MOVE.L  A1,-(SP)
        BSR     bmp_read_all
        MOVE.L  A1,D0
        BEQ     .close
        MOVE.L  A1,(SP)                 the reason takes the place of the name
        MOVE.L  A5,A0
        BSR     heap_give
        SUB.L   A5,A5
.close  MOVE.L  A6,A0
        BSR     heap_give
        MOVE.L  bmp_file,D1
        MOVEQ   #TASK_CLOSE,D0
        TRAP    #15
        MOVE.L  (SP)+,A1
.done   MOVE.L  A5,A0
        MOVE.L  A0,D0                   sets Z, which MOVEM leaves alone
        MOVEM.L (SP)+,D0-D7/A2-A6
        RTS

* Reads the open file into a new picture at A5.   Out: A1 = 0, or a reason
bmp_read_all
        BSR     bmp_read_head
        MOVE.L  A1,D0
        BNE     .done
        MOVE.W  D6,D0
        MULU    D7,D0
        LSL.L   #2,D0
        ADDQ.L  #PICTURE_PIXELS,D0
        LEA     bmp_no_room,A1
        BSR     heap_take
        BEQ     .done
        MOVE.L  A0,A5
        MOVEM.W D6-D7,PICTURE_WIDTH(A5)
        MOVE.L  #$FF00FF,PICTURE_CLEAR(A5)
        MOVE.W  D6,D0
        MULU    bmp_depth,D0
        ADD.L   #31,D0                  a row of the file is a whole number of longs
        LSR.L   #5,D0
        LSL.L   #2,D0
        MOVE.L  D0,bmp_row_size
        BSR     heap_take
        BEQ     .done
        MOVE.L  A0,A6
        MOVEQ   #BMP_PIXELS_AT,D0
        BSR     bmp_long
        MOVE.L  D0,D2
        MOVE.L  bmp_file,D1
        MOVEQ   #TASK_SEEK,D0
        TRAP    #15
        SUBQ.W  #1,D7                   D7 counts the rows down

.row    MOVE.L  A6,A1
        MOVE.L  bmp_row_size,D2
        MOVE.L  bmp_file,D1
        MOVEQ   #TASK_READ,D0
        TRAP    #15
        LEA     bmp_cut_short,A1
        TST.W   D0
        BNE     .done
        CMP.L   bmp_row_size,D2
        BNE     .done
        MOVE.W  D7,D0                   most files begin with their bottom row
        TST.B   bmp_top_first
        BEQ     .place
        NOT.W   D0
        ADD.W   PICTURE_HEIGHT(A5),D0
.place  MULU    D6,D0
        LSL.L   #2,D0
        LEA     PICTURE_PIXELS(A5,D0.L),A2
        BSR     bmp_unpack_row
        DBRA    D7,.row
        SUB.L   A1,A1
.done   RTS

* Reads the header and the palette.   Out: D6 and D7 = the width and the height; A1 = 0, or a reason
bmp_read_head
        LEA     bmp_header,A1
        MOVE.L  #BMP_HEAD,D2
        MOVEQ   #TASK_READ,D0
        TRAP    #15
        LEA     bmp_not_bmp,A1
        TST.W   D0
        BNE     .done
        CMP.L   #BMP_RED_MASK,D2
        BLO     .done
        CMP.W   #'BM',bmp_header
        BNE     .done
        LEA     bmp_unusual,A1
        MOVEQ   #BMP_HEADER_SIZE,D0
        BSR     bmp_long
        MOVE.L  D0,D5
        SUB.L   #40,D0                  the kinds that Windows knows have from 40 to 124 bytes
        CMP.L   #124-40,D0
        BHI     .done
        MOVEQ   #BMP_BITS,D0
        BSR     bmp_long
        MOVE.W  D0,bmp_depth
        CMP.W   #32,D0
        BEQ     .masks
        CMP.W   #24,D0
        BHI     .done
        MOVE.L  #(1<<1)+(1<<4)+(1<<8)+(1<<24),D1
        BTST    D0,D1
        BEQ     .done
.masks  CLR.W   bmp_blue_at
        MOVEQ   #BMP_PACKING,D0
        BSR     bmp_long
        BEQ     .size
        SUBQ.L  #3,D0
        BNE     .done
        CMP.W   #32,bmp_depth
        BNE     .done
        MOVEQ   #BMP_BLUE_MASK,D0
        BSR     bmp_long
        MOVE.L  D0,D1
        MOVEQ   #BMP_RED_MASK,D0
        BSR     bmp_long
        SWAP    D0
        CMP.L   D0,D1                   red must be two bytes after blue
        BNE     .done
        CMP.L   #$FF,D1
        BEQ     .size
        MOVE.W  #1,bmp_blue_at          some programs put the unused byte first
        CMP.L   #$FF00,D1
        BNE     .done

.size   LEA     bmp_too_large,A1
        MOVEQ   #BMP_WIDTH,D0
        BSR     bmp_long
        MOVE.L  D0,D6
        SUBQ.L  #1,D0
        CMP.L   #BMP_LARGEST,D0
        BHS     .done
        MOVEQ   #BMP_HEIGHT,D0
        BSR     bmp_long
        SMI     bmp_top_first
        BPL     .height
        NEG.L   D0
.height MOVE.L  D0,D7
        SUBQ.L  #1,D0
        CMP.L   #BMP_LARGEST,D0
        BHS     .done

* A colour of the palette is blue, green, red and a spare byte: as a long, a shift away from $BBGGRR.
        LEA     bmp_header+BMP_HEADER_SIZE,A0
        AND.W   #$FFFC,D5
        ADD.W   D5,A0
        LEA     bmp_palette,A1
        MOVE.W  #256-1,D1
.colour MOVE.L  (A0)+,D0
        LSR.L   #8,D0
        MOVE.L  D0,(A1)+
        DBRA    D1,.colour
        SUB.L   A1,A1
.done   RTS

* In: D0 = a place in the header   Out: D0 = the number there, with N and Z set by it
bmp_long
        LEA     bmp_header,A0
        MOVE.L  0(A0,D0.W),D0
        ROL.W   #8,D0                   these three turn the four bytes round
        SWAP    D0
        ROL.W   #8,D0
        TST.L   D0
        RTS

* Turns the D6 pixels of the row at A6 into longs at A2.
bmp_unpack_row
        MOVE.L  A6,A0
        MOVE.W  D6,D5
        SUBQ.W  #1,D5
        MOVE.W  bmp_depth,D3
        CMP.W   #8,D3
        BHI     .direct
        LEA     bmp_palette,A1
        MOVEQ   #0,D4                   D4 is how many bits of the byte in D1 are left
.packed SUB.W   D3,D4
        BPL     .take
        MOVE.B  (A0)+,D1
        ADDQ.W  #8,D4
.take   AND.W   #$FF,D1
        LSL.W   D3,D1                   the pixel's bits go up into the high byte
        MOVE.W  D1,D0
        LSR.W   #8,D0
        LSL.W   #2,D0
        MOVE.L  0(A1,D0.W),(A2)+
        DBRA    D5,.packed
        RTS
.direct ADD.W   bmp_blue_at,A0
        LSR.W   #3,D3
        SUBQ.W  #3,D3                   the bytes to skip after each pixel
.pixel  CLR.B   (A2)+
        MOVE.B  (A0)+,(A2)+             blue, green and red
        MOVE.B  (A0)+,(A2)+
        MOVE.B  (A0)+,(A2)+
        ADD.W   D3,A0
        DBRA    D5,.pixel
        RTS

* bmp_colour
*   In:  A0 = a picture, D1.W and D2.W = x and y in it
*   Out: D0.L = the colour there, or the clear colour outside it. Z is set if it is clear
bmp_colour
        MOVE.L  PICTURE_CLEAR(A0),D0
        CMP.W   PICTURE_WIDTH(A0),D1    unsigned, so that one test finds a negative x too
        BHS     .done
        CMP.W   PICTURE_HEIGHT(A0),D2
        BHS     .done
        MOVE.L  A0,-(SP)
        MOVE.W  D2,D0
        MULU    PICTURE_WIDTH(A0),D0
        LSL.L   #2,D0
        ADD.L   D0,A0
        MOVE.W  D1,D0
        LSL.W   #2,D0
        MOVE.L  PICTURE_PIXELS(A0,D0.W),D0
        MOVE.L  (SP)+,A0
.done   CMP.L   PICTURE_CLEAR(A0),D0
        RTS

* draw_bmp: draws a part of a picture. Each run of one colour is one shape, and clear pixels are left out.
*   In: A0 = the picture, A1 = a box of it, which may reach outside it
*       D3.W and D4.W = where the box's top left corner goes, D0.W = how many times as large
draw_bmp
        MOVEM.L D0-D7/A0-A6,-(SP)
        MOVEM.W (A1),D1-D2/D6-D7        left, top, right and bottom
        MOVE.W  D1,D5
        MULS    D0,D5
        SUB.W   D5,D3                   now D3,D4 is where the whole picture's corner would go
        MOVE.W  D2,D5
        MULS    D0,D5
        SUB.W   D5,D4

        TST.W   D1                      cut the box to the picture
        BPL     .top
        MOVEQ   #0,D1
.top    TST.W   D2
        BPL     .right
        MOVEQ   #0,D2
.right  CMP.W   PICTURE_WIDTH(A0),D6
        BLT     .bottom
        MOVE.W  PICTURE_WIDTH(A0),D6
        SUBQ.W  #1,D6
.bottom CMP.W   PICTURE_HEIGHT(A0),D7
        BLT     .cut
        MOVE.W  PICTURE_HEIGHT(A0),D7
        SUBQ.W  #1,D7
.cut    MOVE.W  D6,D5
        SUB.W   D1,D5
        BLT     .done
        MOVE.W  D5,A5                   A5 is the pixels in a row, less one
        SUB.W   D2,D7                   and D7 the rows, likewise
        BLT     .done

        MOVE.W  D2,D5
        MULU    PICTURE_WIDTH(A0),D5
        ADD.L   D1,D5
        LSL.L   #2,D5
        LEA     PICTURE_PIXELS(A0,D5.L),A2      A2 is the row's first pixel
        ADDQ.W  #1,D6
        MULS    D0,D6
        ADD.W   D3,D6
        MOVE.W  D6,A4                   A4 is the x just beyond the row, on the screen
        MULS    D0,D2
        ADD.W   D4,D2                   D2 is the row's y
        MOVE.W  D0,D6                   D6 is the scale
        MOVE.W  #TASK_RECTANGLE,A6
        CMP.W   #1,D6
        BNE     .row
        MOVE.W  #TASK_LINE,A6           since a rectangle of one pixel would draw nothing

.row    MOVE.L  A2,A3
        MOVE.W  A5,D5                   D5 counts the pixels after the one at A3
.run    MOVE.L  (A3),D1
        MOVE.W  D5,A1
.same   CMP.L   (A3)+,D1
        DBNE    D5,.same                until the colour changes, or the row ends
        SUBQ.L  #4,A3
        CMP.L   PICTURE_CLEAR(A0),D1
        BEQ     .drawn
        MOVEQ   #TASK_PEN,D0
        TRAP    #15
        MOVEQ   #TASK_FILL,D0
        TRAP    #15
        MOVE.W  A1,D1                   a pixel with n after it is n+1 from the end, and NOT gives -(n+1)
        NOT.W   D1
        MULS    D6,D1
        ADD.W   A4,D1
        MOVE.W  D5,D3
        NOT.W   D3
        MULS    D6,D3
        ADD.W   A4,D3
        SUBQ.W  #1,D3
        MOVE.W  D2,D4
        ADD.W   D6,D4
        SUBQ.W  #1,D4
        MOVE.W  A6,D0
        TRAP    #15
.drawn  TST.W   D5
        BPL     .run
        MOVE.W  PICTURE_WIDTH(A0),D0
        LSL.W   #2,D0
        ADD.W   D0,A2
        ADD.W   D6,D2
        DBRA    D7,.row
.done   MOVEM.L (SP)+,D0-D7/A0-A6
        RTS

bmp_file        DC.L    0
bmp_row_size    DC.L    0
bmp_depth       DC.W    0
bmp_blue_at     DC.W    0
bmp_header      DS.B    BMP_HEAD
bmp_palette     DS.L    256
bmp_top_first   DC.B    0

bmp_missing     DC.B    'The file is missing.',0
bmp_not_bmp     DC.B    'It is not a BMP file.',0
bmp_unusual     DC.B    'Save it uncompressed, with 8 or 24 bits a pixel.',0
bmp_too_large   DC.B    'It must be from 1 to 4096 pixels each way.',0
bmp_no_room     DC.B    'The heap has no room for it.',0
bmp_cut_short   DC.B    'The file is cut short.',0
                DS.W    0
