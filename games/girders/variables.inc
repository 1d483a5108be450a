; The game's records and its RAM.

WALL            equ     112             ; the hero stays this near the middle

; ---- A stop: a floor's end, a ladder's end or the furnace. Each floor's stops lie in a row, left to right. ----

STOP_X          equ     0
STOP_Y          equ     1               ; a word
STOP_SLOPE      equ     3               ; of its floor, in 256ths
STOP_KIND       equ     4
STOP_LINK       equ     5               ; a ladder's other end, or the ground just past a floor's end, or 0
STOP_ACROSS     equ     7               ; the ground that a jump from a floor's end can reach, or 0
STOP            equ     9               ; bytes
MOST_STOPS      equ     64

LEFT_END        equ     $01             ; kinds
RIGHT_END       equ     $02
FOOT            equ     $04
HEAD            equ     $08
BROKEN          equ     $10             ; with FOOT or HEAD
FURNACE         equ     $20

; ---- A mover: a barrel or a flame. It goes straight to its next stop, and thinks only when it is there. ----

MOVER_STEP      equ     0               ; the routine for each frame; 0 if there is no mover
MOVER_THINK     equ     2               ; the routine for when it arrives
MOVER_X         equ     4
MOVER_Y         equ     6
MOVER_DX        equ     8
MOVER_DY        equ     10
MOVER_STOP      equ     12              ; where it is going
MOVER_GOAL      equ     14              ; the x or y at which it arrives
MOVER_JUMPED    equ     15              ; the last jump that scored over it
MOVER_PICTURES  equ     16              ; four routines, shown in turn
MOVER           equ     18              ; bytes
BARRELS         equ     6
FLAMES          equ     3

WALKING         equ     0               ; hero_state
CLIMBING        equ     2
FLYING          equ     4

PLAYING         equ     0               ; outcome: how a turn ended
RESCUED         equ     1
STRUCK          equ     2
BURNT           equ     3
SEIZED          equ     4
FALLEN          equ     5
TIMED_OUT       equ     6

TITLE_SCREEN    equ     0               ; screen
LEVEL_SCREEN    equ     1
PLAY_SCREEN     equ     2
PAUSE_SCREEN    equ     3
DEATH_SCREEN    equ     4
RESCUE_SCREEN   equ     5
ENDING_SCREEN   equ     6
GAME_OVER_SCREEN equ    7
MISTAKE_SCREEN  equ     8

; Calls \1 unless the world is standing still.
IF_PLAYING macro
        lda     screen
        cmpa    #PLAY_SCREEN
        bne     1f
        jsr     \1
1
        endm

                org     kit_free_ram
screen          rmb     1
screen_time     rmb     1
first_level     rmb     1
best            rmb     2               ; like the score
score           rmb     2               ; tens, in BCD
lives           rmb     1
level           rmb     1               ; from 0
text            rmb     5               ; a number on its way to the screen

; Copied from level.asm's tables.
layout
scaffold        rmb     2               ; the routine that draws it
layout_name     rmb     2
floor_strokes   rmb     2
ladder_list     rmb     3               ; a count, and the address of the boxes
broken_list     rmb     3
start_place     rmb     2               ; a place is y and then x
brute_place     rmb     2
cat_place       rmb     2
furnace_place   rmb     2
hammer_places   rmb     2*2             ; 0 once it is taken
layout_end

difficulty
barrel_speed    rmb     1               ; in 128ths
flame_speed     rmb     1
throw_pause     rmb     1               ; frames
ladder_chance   rmb     1               ; in 256
most_flames     rmb     1
furnace_pause   rmb     1               ; pairs of frames
difficulty_end

; From here on all is cleared for each turn.
turn
outcome         rmb     1
bonus           rmb     1               ; in BCD; each is worth ten points
bonus_time      rmb     1
phase           rmb     1               ; 0, 2, 4 or 6: which of a mover's pictures is shown
arrivals        rmb     1               ; how many movers have come to a stop in this frame
popup_time      rmb     1
popup_place     rmb     2
popup_text      rmb     2

hero_state      rmb     1
hero_x          rmb     2
hero_y          rmb     2
hero_dy         rmb     2
hero_facing     rmb     1               ; 0 right, -1 left
hero_ground     rmb     2               ; the stop to the left on the floor below; on a ladder, its foot
hero_ledges     rmb     2*2             ; floors that he may land on, behind and ahead
hero_takeoff    rmb     1               ; the y that he left the ground at
hero_picture    rmb     2
jump_wish       rmb     1               ; frames for which a press still counts
jump_grace      rmb     1               ; frames for which he can still jump, having left a floor
jumps           rmb     1
hammer_time     rmb     1               ; in pairs of frames

brute_time      rmb     1
brute_next      rmb     2               ; what he does when that runs out
brute_pose      rmb     1
brute_barrel    rmb     2
brute_ground    rmb     2
furnace_stop    rmb     2
furnace_time    rmb     1               ; in pairs of frames

movers
barrels         rmb     BARRELS*MOVER
flames          rmb     FLAMES*MOVER
movers_end

stops_end       rmb     2
stops           rmb     MOST_STOPS*STOP
turn_end

        if      turn_end>KIT_STACK-48
        error   "the variables leave too little RAM for the stack"
        endif
