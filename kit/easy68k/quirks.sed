# Goes over gcc's output for what EASy68K cannot run. quirks.specs has gcc call it.
# SPDX-License-Identifier: 0BSD

# gcc fills a local array of bytes a word at a time, even if it has put it at an odd address.
/^[A-Za-z_][A-Za-z0-9_.]*:$/h
/^\t(clr|move)\.[wl] (.*,)?-?[0-9]*[13579]\(%(sp|fp)\)/{
    g
    s/$/ a local array of bytes lies at an odd address. Put _Alignas(2) before it./
    s/.*/\t.error "&"/
}

# The original drops the top 8 bits of what LEA and PEA work out, and gcc uses both for ordinary arithmetic.
# They are rewritten, except on symbols and the stack, which are addresses.
/^\t[lp]ea /!b
s/^\tpea (-[0-9]+)\.w$/\tmove.l #\1,-(%sp)/
s/^\tlea (-[0-9]+)\.w,/\tmove.w #\1,/

# From here on an operand is (offset,base) or (offset,base,index).
s/ea (-?[0-9]+)\(%/ea (\1,%/
s/ea \(%/ea (0,%/
/ea \(-?[0-9]+,%(a[0-6]|fp)[,)]/!b

s/^\tlea \((.*),(%..)\),(%..)$/\tmove.l \2,\3; add.w #\1,\3/
s/^\tlea \((.*),(%..),(%..)(\.[wl])\),\2$/\tadd\4 \3,\2; add.w #\1,\2/
s/^\tlea \((.*),(%..),(%..)(\.[wl])\),\3$/\tmove\4 \3,\3; add.l \2,\3; add.w #\1,\3/
s/^\tlea \((.*),(%..),(%..)(\.[wl])\),(%..)$/\tmove.l \2,\5; add\4 \3,\5; add.w #\1,\5/
s/^\tpea \((.*),(%..)\)$/\tmove.l \2,-(%sp); add.l #\1,(%sp)/
s/^\tpea \((.*),(%..),(%d.)\.l\)$/\tmove.l \2,-(%sp); add.l \3,(%sp); add.l #\1,(%sp)/
s/^\tpea \((.*),(%..),(%..)(\.[wl])\)$/\tsubq.l #4,%sp; move.l \2,-(%sp); add\4 \3,\2; add.w #\1,\2; move.l \2,4(%sp); move.l (%sp)+,\2/

# What has no effect.
s/move\.l (%..),\1; //
s/; add\.[wl] #0,[^;]*//
