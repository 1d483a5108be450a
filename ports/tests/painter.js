// A 68000 program that paints a box, and then another in green once the space bar is down.
export const painter = (colour) => ` ORG $1000
start MOVE.L #$${colour},D1
 BSR box
wait MOVEQ #$20,D1
 MOVEQ #19,D0
 TRAP #15
 TST.B D1
 BEQ wait
 MOVE.L #$00FF00,D1
 BSR box
stay BRA stay
box MOVEQ #81,D0
 TRAP #15
 MOVEQ #10,D1
 MOVEQ #10,D2
 MOVEQ #90,D3
 MOVEQ #90,D4
 MOVEQ #87,D0
 TRAP #15
 RTS
 END start
`;
