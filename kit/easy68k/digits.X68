* Numbers in seven segments. It needs tasks.X68.
*
* score DISPLAY 20,14,4,3,$80F060,$202010       x, y, up to 5 digits, unit, lit and unlit colours
*
* A digit is 6 units wide and 11 high, and the next begins 8 units on. A display remembers what it shows,
* so it can be given its number in every frame: only the segments that change are drawn.
* SPDX-License-Identifier: 0BSD

DISPLAY_DIGITS  EQU     0
DISPLAY_PITCH   EQU     2               from one digit to the next, in pixels
DISPLAY_LIT     EQU     4
DISPLAY_UNLIT   EQU     8
DISPLAY_NUMBER  EQU     12              that it shows, or -1
DISPLAY_SHOWN   EQU     16              each digit's segments, from the right
DISPLAY_BOXES   EQU     22              of the leftmost digit's segments

* The assembler works out the boxes: x, y and the unit, and then a corner and the one just beyond, in units.
SEGMENT MACRO
        DC.W    (\1)+(\3)*\4,(\2)+(\3)*\5,(\1)+(\3)*\6-1,(\2)+(\3)*\7-1
        ENDM

DISPLAY MACRO
        DC.W    \3,8*(\4)
        DC.L    \5,\6,-1
        DC.B    0,0,0,0,0,0
        SEGMENT \1,\2,\4,1,0,5,1        a      aaaa
        SEGMENT \1,\2,\4,5,1,6,5        b     f    b
        SEGMENT \1,\2,\4,5,6,6,10       c     f    b
        SEGMENT \1,\2,\4,1,10,5,11      d      gggg
        SEGMENT \1,\2,\4,0,6,1,10       e     e    c
        SEGMENT \1,\2,\4,0,1,1,5        f     e    c
        SEGMENT \1,\2,\4,1,5,5,6        g      dddd
        ENDM

* forget_number: has the next show_number draw every segment, as after the screen was cleared.
*   In: A0 = the display
forget_number
        MOVE.L  #-1,DISPLAY_NUMBER(A0)
        RTS

* show_number: one that has too many digits is shown as all nines.
*   In: A0 = the display, D0.W = a number from 0 to 65535
show_number
        MOVEM.L D0-D7/A1-A2,-(SP)
        MOVEQ   #0,D5
        MOVE.W  D0,D5                   D5 is what is left of the number
        CMP.L   DISPLAY_NUMBER(A0),D5
        BEQ     .done
        MOVE.L  D5,-(SP)
        MOVE.W  DISPLAY_DIGITS(A0),D7
        SUBQ.W  #1,D7                   D7 is the digit's place, from the left
        MOVE.W  D7,D0
        LSL.W   #2,D0
        LEA     digit_most,A1
        CMP.L   0(A1,D0.W),D5
        BLS     .fits
        MOVE.L  0(A1,D0.W),D5
.fits   LEA     DISPLAY_SHOWN(A0),A2
.digit  DIVU    #10,D5                  the quotient is in the low word, and the remainder in the high
        SWAP    D5
        LEA     digit_patterns,A1
        MOVE.B  0(A1,D5.W),D0
        CLR.W   D5
        SWAP    D5
        MOVE.B  (A2),D6
        EOR.B   D0,D6                   the segments that change
        MOVE.B  D0,(A2)
        TST.L   DISPLAY_NUMBER(A0)
        BPL     .draw
        MOVEQ   #%1111111,D6
.draw   BSR     digit_draw
        ADDQ.L  #1,A2
        DBRA    D7,.digit
        MOVE.L  (SP)+,DISPLAY_NUMBER(A0)
.done   MOVEM.L (SP)+,D0-D7/A1-A2
        RTS

* Draws the segments whose bits are set in D6, for the digit at place D7. Those set in D0 are lit.
digit_draw
        MOVEM.L D5/D7,-(SP)
        MOVE.B  D0,D5
        MULU    DISPLAY_PITCH(A0),D7
        LEA     DISPLAY_BOXES-BOX_SIZE(A0),A1
        BRA     .any
.segment
        ADDQ.L  #BOX_SIZE,A1
        MOVE.L  DISPLAY_UNLIT(A0),D1
        LSR.B   #1,D5                   this segment's bit goes into the carry
        BCC     .changed
        MOVE.L  DISPLAY_LIT(A0),D1
.changed
        LSR.B   #1,D6
        BCC     .segment                a later one has changed, or D6 would be 0
        MOVEQ   #TASK_PEN,D0
        TRAP    #15
        MOVEQ   #TASK_FILL,D0
        TRAP    #15
        MOVEM.W (A1),D1-D4
        ADD.W   D7,D1
        ADD.W   D7,D3
        MOVEQ   #TASK_RECTANGLE,D0
        TRAP    #15
.any    TST.B   D6
        BNE     .segment
        MOVEM.L (SP)+,D5/D7
        RTS

digit_most
        DC.L    9,99,999,9999,99999

* The lit segments of 0 to 9, as the bits gfedcba.
digit_patterns
        DC.B    %0111111,%0000110,%1011011,%1001111,%1100110
        DC.B    %1101101,%1111101,%0000111,%1111111,%1101111
