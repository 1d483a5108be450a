* Random numbers, by Marsaglia's xorshift. The same seed always gives the same numbers.
* SPDX-License-Identifier: 0BSD

* random_seed: a good seed is how many frames the player waited on the title screen.
*   In: D0.L = any number
random_seed
        MOVEM.L D0-D1,-(SP)
        NOT.L   D0                      small seeds become large
        BNE     .keep
        MOVEQ   #1,D0                   a state of 0 would stay 0 for ever
.keep   MOVE.L  D0,random_state
        MOVEQ   #8-1,D1
.stir   BSR     random_long             so that near seeds give far numbers
        DBRA    D1,.stir
        MOVEM.L (SP)+,D0-D1
        RTS

* random_long
*   Out: D0.L = 32 random bits
random_long
        MOVE.L  D1,-(SP)
        MOVE.L  random_state,D0
        MOVE.L  D0,D1
        LSL.L   #8,D1                   a shift takes at most 8 at a time
        LSL.L   #5,D1
        EOR.L   D1,D0                   state ^= state << 13
        MOVE.L  D0,D1
        CLR.W   D1
        SWAP    D1
        LSR.W   #1,D1
        EOR.L   D1,D0                   state ^= state >> 17
        MOVE.L  D0,D1
        LSL.L   #5,D1
        EOR.L   D1,D0                   state ^= state << 5
        MOVE.L  D0,random_state
        MOVE.L  (SP)+,D1
        RTS

* random_below
*   In:  D0.W = a limit, from 1 to 65535
*   Out: D0.L = a number from 0 to one less than that
random_below
        MOVE.W  D0,-(SP)
        BSR     random_long
        MULU    (SP)+,D0                the limit times a fraction of 16 bits
        CLR.W   D0
        SWAP    D0                      its whole part
        RTS

random_state    DC.L    2463534242
