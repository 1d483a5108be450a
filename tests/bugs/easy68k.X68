 ORG $1000
START
 MOVE.B #3,lives
 BSR clear
 MOVE.B lives,D1
 BRA *
clear LEA table,A0
 MOVEQ #4,D0
again CLR.B (A0)+
 DBRA D0,again
 RTS
table DS.B 4
lives DS.B 1
spare DS.B 1
 END START
