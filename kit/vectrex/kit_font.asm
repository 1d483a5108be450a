; The letters: capitals, digits and ! ' - . < > ?, and a heart for #. Any other up to Z is a blank.

; KIT_LETTER takes a pen through up to seven points, from the top left corner. A point's first digit is its
; column, 1 to 5, and its second its row, 1 to 7. The way to a negative one is dark.
KIT_LETTER      macro
kit_pen set     11
        KIT_PEN \1+0
        KIT_PEN \2+0
        KIT_PEN \3+0
        KIT_PEN \4+0
        KIT_PEN \5+0
        KIT_PEN \6+0
        KIT_PEN \7+0
        fcb     (kit_pen%10-1)*11,0,1,KIT_ADVANCE-(kit_pen/10-1)*10
        endm

KIT_PEN         macro
        if      \1>0
        KIT_STROKE \1,KIT_LIT
        endif
        if      \1<0
        KIT_STROKE -(\1),KIT_DARK
        endif
        endm

KIT_STROKE      macro
        fcb     (kit_pen%10-(\1)%10)*11,\2,1,((\1)/10-kit_pen/10)*10
kit_pen set     \1
        endm

kit_font
        fdb     .space,.bang,.space,.heart,.space,.space,.space,.quote
        fdb     .space,.space,.space,.space,.space,.dash,.stop,.space
        fdb     .digit_0,.digit_1,.digit_2,.digit_3,.digit_4,.digit_5,.digit_6,.digit_7
        fdb     .digit_8,.digit_9,.space,.space,.less,.space,.more,.query
        fdb     .space,.a,.b,.c,.d,.e,.f,.g
        fdb     .h,.i,.j,.k,.l,.m,.n,.o
        fdb     .p,.q,.r,.s,.t,.u,.v,.w
        fdb     .x,.y,.z
.space   KIT_LETTER
.bang    KIT_LETTER -31,35,-36,37
.heart   KIT_LETTER -33,21,13,37,53,41,33
.quote   KIT_LETTER -31,23
.dash    KIT_LETTER -14,54
.stop    KIT_LETTER -27,37
.digit_2 KIT_LETTER 51,53,17,57
.digit_3 KIT_LETTER 51,33,54,56,17
.digit_4 KIT_LETTER 15,55,-42,47
.digit_5 KIT_LETTER -51,11,13,53,56,17
.digit_6 KIT_LETTER -51,11,17,57,54,14
.digit_7 KIT_LETTER 51,27
.digit_8 KIT_LETTER 51,57,17,11,14,54
.digit_9 KIT_LETTER 14,54,-57,51,11
.less    KIT_LETTER -42,14,46
.more    KIT_LETTER -22,54,26
.query   KIT_LETTER 51,53,34,35,-36,37
.a       KIT_LETTER -17,13,31,53,57,-55,15
.b       KIT_LETTER 17,47,56,34,52,41,11
.c       KIT_LETTER -51,11,17,57
.d       KIT_LETTER 17,37,55,53,31,11
.e       KIT_LETTER -51,11,17,57,-44,14
.f       KIT_LETTER -51,11,17,-14,44
.g       KIT_LETTER -51,11,17,57,54,34
.h       KIT_LETTER 17,-14,54,-51,57
.digit_1
.i       KIT_LETTER -31,37
.j       KIT_LETTER -51,57,27,15
.k       KIT_LETTER 17,-51,14,57
.l       KIT_LETTER 17,57
.m       KIT_LETTER -17,11,34,51,57
.n       KIT_LETTER -17,11,57,51
.digit_0
.o       KIT_LETTER 51,57,17,11
.p       KIT_LETTER -17,11,51,54,14
.q       KIT_LETTER 51,55,37,17,11,-35,57
.r       KIT_LETTER -17,11,51,54,14,57
.s       KIT_LETTER -51,11,14,54,57,17
.t       KIT_LETTER 51,-31,37
.u       KIT_LETTER 17,57,51
.v       KIT_LETTER 37,51
.w       KIT_LETTER 17,34,57,51
.x       KIT_LETTER 57,-17,51
.y       KIT_LETTER 34,51,-34,37
.z       KIT_LETTER 51,17,57
