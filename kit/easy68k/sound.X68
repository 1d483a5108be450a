* Sounds, which mix with each other. It needs tasks.X68.
*
*       LOAD_SOUND boom                 once; Z is then set if it could not be loaded
*       PLAY_SOUND boom                 one that the score marks `loop` repeats
*       STOP_SOUND boom
*
* The build turns a score into WAV files and sounds.X68, which names them. For a WAV file of your own, write:
*
* sound_boom_slot  EQU  9               from 0 to 255, and different for each sound
* sound_boom_loops EQU  0
* sound_boom       DC.B 'boom.wav',0
* SPDX-License-Identifier: 0BSD

SOUND_STOPS     EQU     2

LOAD_SOUND MACRO
        MOVEM.L D0-D1/A1,-(SP)
        LEA     sound_\1,A1
        MOVE.B  #sound_\1_slot,D1
        MOVEQ   #TASK_LOAD_SOUND,D0
        TRAP    #15
        TST.W   D0
        MOVEM.L (SP)+,D0-D1/A1
        ENDM

* Has the sound \1 do what \2 says.
TELL_SOUND MACRO
        MOVEM.L D0-D2,-(SP)
        MOVE.B  #sound_\1_slot,D1
        MOVEQ   #\2,D2
        MOVEQ   #TASK_SOUND,D0
        TRAP    #15
        MOVEM.L (SP)+,D0-D2
        ENDM

PLAY_SOUND MACRO
        TELL_SOUND \1,sound_\1_loops
        ENDM

STOP_SOUND MACRO
        TELL_SOUND \1,SOUND_STOPS
        ENDM
