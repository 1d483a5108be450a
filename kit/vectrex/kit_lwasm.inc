; KIT_TEXT for lwasm, which has no numbered labels. It also ends an argument at a blank or a comma, even
; between quotes, so put a backslash before those: KIT_TEXT 40,0,70,"GAME\ OVER".
KIT_TEXT        macro
        fcb     \1,(\3)*127/KIT_FAR_CYCLES
        fcb     ((\2)*127-((end@-words@)*KIT_ADVANCE-18)*(\1)/2)/KIT_FAR_CYCLES
        fcb     end@-words@
words@  fcc     \4
end@
        endm
