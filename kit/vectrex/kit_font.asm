; The letters: capitals, digits and ! ' - . < > ?, and a heart for #. Any other up to Z is a blank.

; KIT_LETTER takes a pen through up to seven points, from the top left corner. A point's first digit is its
; column, 1 to 5, and its second its row, 1 to 7. The way to a negative one is dark, and 0 is no point.
KIT_LETTER      macro
kit_pen set     11
        KIT_PEN \1+0
        KIT_PEN \2+0
        KIT_PEN \3+0
        KIT_PEN \4+0
        KIT_PEN \5+0
        KIT_PEN \6+0
        KIT_PEN \7+0
        fcb     (kit_pen%(10)-1)*11,0,1,KIT_ADVANCE-((kit_pen/10&7)-1)*10
        endm

KIT_PEN         macro
        if      \1
kit_is_dark set (100-(\1))/100&1        ; 1 for a negative point
        KIT_STROKE (\1)*(1-2*kit_is_dark),KIT_LIT+kit_is_dark*(KIT_DARK-KIT_LIT)
        endif
        endm

; asm6809 keeps the fraction of a division, which the & drops, and would read %10 as binary.
KIT_STROKE      macro
        fcb     (kit_pen%(10)-(\1)%(10))*11,\2,1,(((\1)/10&7)-(kit_pen/10&7))*10
kit_pen set     \1
        endm

kit_font
        fdb     kit_font.space,kit_font.bang,kit_font.space,kit_font.heart
        fdb     kit_font.space,kit_font.space,kit_font.space,kit_font.quote
        fdb     kit_font.space,kit_font.space,kit_font.space,kit_font.space
        fdb     kit_font.space,kit_font.dash,kit_font.stop,kit_font.space
        fdb     kit_font.digit_0,kit_font.digit_1,kit_font.digit_2,kit_font.digit_3
        fdb     kit_font.digit_4,kit_font.digit_5,kit_font.digit_6,kit_font.digit_7
        fdb     kit_font.digit_8,kit_font.digit_9,kit_font.space,kit_font.space
        fdb     kit_font.less,kit_font.space,kit_font.more,kit_font.query
        fdb     kit_font.space,kit_font.a,kit_font.b,kit_font.c
        fdb     kit_font.d,kit_font.e,kit_font.f,kit_font.g
        fdb     kit_font.h,kit_font.i,kit_font.j,kit_font.k
        fdb     kit_font.l,kit_font.m,kit_font.n,kit_font.o
        fdb     kit_font.p,kit_font.q,kit_font.r,kit_font.s
        fdb     kit_font.t,kit_font.u,kit_font.v,kit_font.w
        fdb     kit_font.x,kit_font.y,kit_font.z
kit_font.space   KIT_LETTER 0,0,0,0,0,0,0
kit_font.bang    KIT_LETTER -31,35,-36,37,0,0,0
kit_font.heart   KIT_LETTER -33,21,13,37,53,41,33
kit_font.quote   KIT_LETTER -31,23,0,0,0,0,0
kit_font.dash    KIT_LETTER -14,54,0,0,0,0,0
kit_font.stop    KIT_LETTER -27,37,0,0,0,0,0
kit_font.digit_2 KIT_LETTER 51,53,17,57,0,0,0
kit_font.digit_3 KIT_LETTER 51,33,54,56,17,0,0
kit_font.digit_4 KIT_LETTER 15,55,-42,47,0,0,0
kit_font.digit_5 KIT_LETTER -51,11,13,53,56,17,0
kit_font.digit_6 KIT_LETTER -51,11,17,57,54,14,0
kit_font.digit_7 KIT_LETTER 51,27,0,0,0,0,0
kit_font.digit_8 KIT_LETTER 51,57,17,11,14,54,0
kit_font.digit_9 KIT_LETTER 14,54,-57,51,11,0,0
kit_font.less    KIT_LETTER -42,14,46,0,0,0,0
kit_font.more    KIT_LETTER -22,54,26,0,0,0,0
kit_font.query   KIT_LETTER 51,53,34,35,-36,37,0
kit_font.a       KIT_LETTER -17,13,31,53,57,-55,15
kit_font.b       KIT_LETTER 17,47,56,34,52,41,11
kit_font.c       KIT_LETTER -51,11,17,57,0,0,0
kit_font.d       KIT_LETTER 17,37,55,53,31,11,0
kit_font.e       KIT_LETTER -51,11,17,57,-44,14,0
kit_font.f       KIT_LETTER -51,11,17,-14,44,0,0
kit_font.g       KIT_LETTER -51,11,17,57,54,34,0
kit_font.h       KIT_LETTER 17,-14,54,-51,57,0,0
kit_font.digit_1
kit_font.i       KIT_LETTER -31,37,0,0,0,0,0
kit_font.j       KIT_LETTER -51,57,27,15,0,0,0
kit_font.k       KIT_LETTER 17,-51,14,57,0,0,0
kit_font.l       KIT_LETTER 17,57,0,0,0,0,0
kit_font.m       KIT_LETTER -17,11,34,51,57,0,0
kit_font.n       KIT_LETTER -17,11,57,51,0,0,0
kit_font.digit_0
kit_font.o       KIT_LETTER 51,57,17,11,0,0,0
kit_font.p       KIT_LETTER -17,11,51,54,14,0,0
kit_font.q       KIT_LETTER 51,55,37,17,11,-35,57
kit_font.r       KIT_LETTER -17,11,51,54,14,57,0
kit_font.s       KIT_LETTER -51,11,14,54,57,17,0
kit_font.t       KIT_LETTER 51,-31,37,0,0,0,0
kit_font.u       KIT_LETTER 17,57,51,0,0,0,0
kit_font.v       KIT_LETTER 37,51,0,0,0,0,0
kit_font.w       KIT_LETTER 17,34,57,51,0,0,0
kit_font.x       KIT_LETTER 57,-17,51,0,0,0,0
kit_font.y       KIT_LETTER 34,51,-34,37,0,0,0
kit_font.z       KIT_LETTER 51,17,57,0,0,0,0
