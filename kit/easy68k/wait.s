| void kit_wait(int32_t since, int32_t ticks): returns once that long has passed since that time of day.
| The two EXGs do nothing, but tell `blitsmith run` that what lies between is not work.
| SPDX-License-Identifier: 0BSD
        .section .text.kit_wait
        .globl  kit_wait
kit_wait:
        exg     %d1,%d1
        bra.s   2f
1:      moveq   #1,%d1                  | sleep for a tick
        moveq   #23,%d0
        trap    #15
2:      moveq   #8,%d0                  | the time of day
        trap    #15
        sub.l   4(%sp),%d1
        bpl.s   3f
        add.l   #8640000,%d1            | midnight has passed
3:      sub.l   8(%sp),%d1
        addq.l  #1,%d1
        bmi.s   1b
        beq.s   2b                      | a sleep may last too long, so the last tick is watched
        exg     %d2,%d2
        rts
