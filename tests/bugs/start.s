.p816
.importzp sp
.import _main
.export __STARTUP__: absolute = 1
.segment "STARTUP"
 sep #$30
 stz sp
 lda #$B0
 sta sp+1
 jsr _main
