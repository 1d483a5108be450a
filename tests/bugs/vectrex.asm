 org 0
 fcc "g GCE 2000"
 fcb $80,0,0,0
 lda #3
 sta lives
 bsr clear
 lda lives
 bra *
clear ldx #table
 ldb #4
again clr ,x+
 decb
 bpl again
 rts
 org $C880
table rmb 4
lives rmb 1
spare rmb 1
