* Names for the simulator's tasks. The number goes in D0, and TRAP #15 does the job.
* SPDX-License-Identifier: 0BSD

TASK_TIME       EQU     8               D1 = hundredths of a second since midnight
TASK_STOP       EQU     9
TASK_PRINT      EQU     13              the text at A1, and a new line
TASK_KEYS       EQU     19              each byte of D1, a key's code, becomes $FF if it is down
TASK_SLEEP      EQU     23              for D1 hundredths
TASK_OPEN       EQU     51              the file named at A1; D1 = its number
TASK_READ       EQU     53              D2 bytes of file D1 to A1
TASK_SEEK       EQU     55              to byte D2 of file D1
TASK_CLOSE      EQU     56
TASK_LOAD_SOUND EQU     74              the file named at A1 into slot D1
TASK_SOUND      EQU     77              slot D1: D2 = 0 plays, 1 loops, 2 stops
TASK_PEN        EQU     80              the colour in D1
TASK_FILL       EQU     81
TASK_POINT      EQU     82              at D1,D2
TASK_GET_POINT  EQU     83              D0 = the colour at D1,D2
TASK_LINE       EQU     84              from D1,D2 to D3,D4
TASK_RECTANGLE  EQU     87              likewise; one of a single pixel draws nothing
TASK_MODE       EQU     92
TASK_SHOW       EQU     94              copies the hidden picture to the window

SCREEN_WIDTH    EQU     640
SCREEN_HEIGHT   EQU     480

* The parts of a box, as distances from its first byte.
BOX_LEFT        EQU     0
BOX_TOP         EQU     2
BOX_RIGHT       EQU     4
BOX_BOTTOM      EQU     6
BOX_SIZE        EQU     8
