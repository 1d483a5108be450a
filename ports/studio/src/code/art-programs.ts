// The first program for a piece of art: a short one, to be read and changed.

const FREE = "This file is yours: it needs no attribution. SPDX-License-Identifier: 0BSD";

export interface Drawing {
  file: string; // the compiled art
  stem: string; // that begins its symbols
  routines: string[]; // one for each frame
}

const table = (directive: string, routines: string[]) =>
  routines.map((name) => `        ${directive} ${name}`).join("\n");

// Positions stay from the least to the most of `limits`.
function easy68k(file: string, what: string, limits: string, prepare: string, draw: string): string {
  return `* ${what}
* ${FREE}

        ORG     $1000
        INCLUDE 'tasks.X68'             names for the tasks of TRAP #15
        INCLUDE 'frame.X68'             a steady pace, and the keys

SPEED   EQU     3                       pixels a frame. Try another, and press Run

start   MOVEQ   #2,D0                   hundredths of a second a frame
        BSR     start_frames
${prepare}loop    BSR     steer
        BSR     travel
        BSR     draw
        BSR     next_frame
        BRA     loop

* Each arrow key sets the speed one way.
steer   BTST    #BIT_LEFT,keys_held
        BEQ     .right
        MOVE.W  #-SPEED,speed_x
.right  BTST    #BIT_RIGHT,keys_held
        BEQ     .up
        MOVE.W  #SPEED,speed_x
.up     BTST    #BIT_UP,keys_held
        BEQ     .down
        MOVE.W  #-SPEED,speed_y
.down   BTST    #BIT_DOWN,keys_held
        BEQ     .done
        MOVE.W  #SPEED,speed_y
.done   RTS

* Adds the speed to the position. At an edge, it turns round instead.
travel  MOVE.W  x,D0
        ADD.W   speed_x,D0
        CMP.W   #LEAST_X,D0
        BLT     .turn_x
        CMP.W   #MOST_X,D0
        BGT     .turn_x
        MOVE.W  D0,x
        BRA     .down
.turn_x NEG.W   speed_x
.down   MOVE.W  y,D0
        ADD.W   speed_y,D0
        CMP.W   #LEAST_Y,D0
        BLT     .turn_y
        CMP.W   #MOST_Y,D0
        BGT     .turn_y
        MOVE.W  D0,y
        RTS
.turn_y NEG.W   speed_y
        RTS

draw    MOVE.L  #$301810,D1             the background, as $BBGGRR
        MOVEQ   #TASK_PEN,D0
        TRAP    #15
        MOVEQ   #TASK_FILL,D0
        TRAP    #15
        MOVEQ   #0,D1
        MOVEQ   #0,D2
        MOVE.W  #SCREEN_WIDTH,D3
        MOVE.W  #SCREEN_HEIGHT,D4
        MOVEQ   #TASK_RECTANGLE,D0
        TRAP    #15

${draw}

x       DC.W    LEAST_X
y       DC.W    LEAST_Y
speed_x DC.W    SPEED
speed_y DC.W    SPEED

* The build makes this from the [art] section of blitsmith.ini.
        INCLUDE '${file}'

${limits}

        END     start
`;
}

export function easy68kSprite({ file, stem, routines }: Drawing): string {
  const limits = `LEAST_X EQU     ${stem}_origin_x
LEAST_Y EQU     ${stem}_origin_y
MOST_X  EQU     SCREEN_WIDTH-${stem}_width+${stem}_origin_x
MOST_Y  EQU     SCREEN_HEIGHT-${stem}_height+${stem}_origin_y`;
  const position = `        MOVE.W  x,D3                    a compiled picture takes x in D3 and y in D4
        MOVE.W  y,D4`;
  const still = `${position}
        JSR     ${routines[0] ?? ""}
        RTS`;
  const animated = `        ADDQ.W  #1,age
        CMP.W   #${routines.length}*8,age                each picture lasts for 8 frames
        BLO     .choose
        CLR.W   age
.choose MOVE.W  age,D0
        LSR.W   #3,D0
        LSL.W   #2,D0                   an address is 4 bytes
        LEA     pictures,A0
        MOVE.L  0(A0,D0.W),A0
${position}
        JSR     (A0)
        RTS

pictures
${table("DC.L   ", routines)}
age     DC.W    0`;
  return easy68k(
    file,
    "Your picture bounces round the window, and the arrow keys turn it.",
    limits,
    "",
    routines.length > 1 ? animated : still,
  );
}

export function easy68kMap({ file, stem }: Drawing): string {
  const name = stem.toUpperCase();
  const limits = `LEAST_X EQU     0
LEAST_Y EQU     0
MOST_X  EQU     ${name}_WIDTH-${name}_VIEW_WIDTH
MOST_Y  EQU     ${name}_HEIGHT-${name}_VIEW_HEIGHT`;
  const draw = `        MOVE.W  x,D3                    the camera's position
        MOVE.W  y,D4
        JSR     ${stem}_draw
        RTS`;
  return easy68k(
    file,
    "A camera drifts over your map, and the arrow keys turn it.",
    limits,
    `        JSR     ${stem}_reset\n`,
    draw,
  );
}

export function vectrexSprite({ file, routines }: Drawing): string {
  const still = `draw    ldd     place                   ; a compiled sprite takes y in A and x in B
        jmp     ${routines[0] ?? ""}`;
  const animated = `draw    ldd     age
        addd    #1
        cmpd    #${routines.length}*8                    ; each picture lasts for 8 frames
        blo     draw.choose
        ldd     #0
draw.choose
        std     age
        lsra
        rorb
        lsra
        rorb
        andb    #$FE                    ; an address is 2 bytes
        ldx     #pictures
        leax    d,x
        ldd     place                   ; a compiled sprite takes y in A and x in B
        jmp     [,x]

pictures
${table("fdb    ", routines)}`;
  return `; Your drawing bounces round the screen, and the stick or the arrow keys turn it.
; ${FREE}

        include "kit.inc"

SPEED   equ     1                       ; units a frame. Try another, and press Run
EDGE    equ     80                      ; how far it goes from the middle

        org     kit_free_ram            ; variables begin as zeros
place   rmb     2                       ; y, which goes upwards, and then x
speed   rmb     2                       ; likewise
age     rmb     2

        KIT_HEADER "MY GAME"
        include "kit.asm"

main    lda     #SPEED
        sta     speed+1
main.frame
        jsr     kit_frame               ; waits for the next frame, and reads the stick
        jsr     steer
        ldx     #place
        jsr     travel
        ldx     #place+1
        jsr     travel
        jsr     draw                    ; the screen keeps nothing, so all is drawn in every frame
        bra     main.frame

; Each direction sets the speed one way.
steer   lda     kit_held
        ldb     #SPEED
        bita    #KIT_UP
        beq     steer.right
        stb     speed
steer.right
        bita    #KIT_RIGHT
        beq     steer.down
        stb     speed+1
steer.down
        negb
        bita    #KIT_DOWN
        beq     steer.left
        stb     speed
steer.left
        bita    #KIT_LEFT
        beq     steer.done
        stb     speed+1
steer.done
        rts

; Adds its speed, 2 bytes further on, to the byte that X points to. At an edge, it turns round instead.
travel  lda     ,x
        adda    2,x
        cmpa    #-EDGE
        blt     travel.turn
        cmpa    #EDGE
        bgt     travel.turn
        sta     ,x
        rts
travel.turn
        neg     2,x
        rts

${routines.length > 1 ? animated : still}

; The build makes this from the [art] section of blitsmith.ini.
        include "${file}"
`;
}
