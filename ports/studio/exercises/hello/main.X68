* Asks for your name, and greets you. The smallest place to begin.
* This file is yours: it needs no attribution. SPDX-License-Identifier: 0BSD

        ORG     $1000

start   LEA     question,A1
        MOVEQ   #14,D0                  put the cursor on a TRAP to see what its task does
        TRAP    #15
        LEA     name,A1
        MOVEQ   #2,D0
        TRAP    #15

        LEA     greeting,A1
        MOVEQ   #14,D0
        TRAP    #15
        LEA     name,A1
        MOVEQ   #13,D0
        TRAP    #15
        SIMHALT

question
        DC.B    'What is your name? ',0
greeting
        DC.B    'Hello, ',0
name    DS.B    81

        END     start
