; The Vectrex kit's names, variables and macros. Include this first, and kit.asm after KIT_HEADER.
; docs/kit-vectrex.md is the manual. Nothing here calls the BIOS.
; lwasm and asm6809 share no kind of local label, so a routine's own labels are its name, a dot and a word.

; ---- The 6522 VIA. The direct page stays on it. ----

KIT_PORT_B      equ     $D000           ; the multiplexer, the sound chip's bus and the comparator
KIT_DAC         equ     $D001           ; port A, so a 16-bit store to port B sets both
KIT_DIRECTION_B equ     $D002
KIT_DIRECTION_A equ     $D003
KIT_SCALE       equ     $D004           ; timer 1: how long a ramp lasts
KIT_RAMP        equ     $D005           ; its high byte; a write starts the ramp
KIT_TIMER_2     equ     $D008           ; low byte first
KIT_AUXILIARY   equ     $D00B
KIT_BEAM        equ     $D00C
KIT_FLAGS       equ     $D00D
KIT_INTERRUPTS  equ     $D00E

KIT_ZEROED      equ     $CC             ; for KIT_BEAM
KIT_DARK        equ     $CE
KIT_LIT         equ     $EE

KIT_RAMP_OVER   equ     $40             ; in KIT_FLAGS
KIT_FRAME_OVER  equ     $20

; A write to one of these tells Blitsmith what the game is doing. On a console they are ROM.
KIT_MARK_WAIT   equ     $FFB1
KIT_MARK_PASS   equ     $FFB3
KIT_MARK_LOADING equ    $FFB5

; ---- Bits of kit_held and kit_pressed ----

KIT_BUTTON_1    equ     $01
KIT_BUTTON_2    equ     $02
KIT_BUTTON_3    equ     $04
KIT_BUTTON_4    equ     $08
KIT_BUTTONS     equ     $0F
KIT_LEFT        equ     $10
KIT_RIGHT       equ     $20
KIT_DOWN        equ     $40
KIT_UP          equ     $80

; ---- A channel of the sound chip ----

KIT_NEXT        equ     0               ; its next step, or 0 when it is free
KIT_FRAMES_LEFT equ     2
KIT_PERIOD      equ     3               ; bit 15 is set until the chip has it
KIT_LOUDEST     equ     5               ; volumes are in sixteenths
KIT_FADE        equ     6
KIT_VOLUME      equ     7
KIT_SENT_VOLUME equ     8
KIT_WAVE        equ     9               ; $01 for a tone, $08 for noise
KIT_CHANNEL     equ     10              ; bytes

; ---- Variables. All RAM is cleared at the start, and the game's follows from kit_free_ram. ----

KIT_STACK       equ     $CBEA

                org     $C800
kit_held        rmb     1               ; the stick and buttons of controller 1
kit_pressed     rmb     1               ; those that were not held in the last frame
kit_ticks       rmb     1               ; counts frames
kit_seed        rmb     2
kit_place       rmb     2               ; y and x of the last move
kit_channels    rmb     3*KIT_CHANNEL
kit_mixer_due   rmb     1
kit_free_ram

; ---- Macros ----

; KIT_HEADER "TITLE" begins the cartridge. The BIOS shows the title, and then the kit jumps to `main`.
KIT_HEADER      macro
        org     0
        setdp   $D0
        fcc     "g GCE 2026"            ; the BIOS insists on all but the year
        fcb     $80
        fdb     kit_no_tune
        fcb     $F8,$50,$20,$C0         ; the title's height, width, y and x
        fcc     \1
        fcb     $80,0
        jmp     kit_start
        endm

; KIT_FAR X,Y loads D with a place for kit_move_far, from units. Y may be up to 153 either way.
KIT_FAR_CYCLES  equ     160
KIT_FAR         macro
        ldd     #((\2)*127/KIT_FAR_CYCLES&$FF)*256+((\1)*127/KIT_FAR_CYCLES&$FF)
        endm

; KIT_TEXT SIZE,X,Y,"WORDS" is a line for kit_print, with its top centred on X,Y.
; A letter is about half as many units tall as its size, which is from KIT_SMALL to 40.
KIT_SMALL       equ     13
KIT_ADVANCE     equ     58              ; the strength that takes the beam from letter to letter

; The macro needs two labels of its own. Only in lwasm does | bind as tightly as &, which tells it apart.
        if      1|2&4
KIT_TEXT        macro
        fcb     \1,(\3)*127/KIT_FAR_CYCLES
        fcb     ((\2)*127-((2f-1f)*KIT_ADVANCE-18)*(\1)/2)/KIT_FAR_CYCLES
        fcb     2f-1f
1       fcc     \4
2
        endm
        else
        include "kit_lwasm.inc"
        endif
