// The 6809, as lwasm, asm6809 and AS09 write it.
import { CONDITIONS, type Row, SIGN_TESTS, tableOf } from "./help";

const ALL = "N Z V C";
const LOGIC = "N Z; clears V";
const NONE = "none";
const MEMORY = "address   offset,X   ,X+   [address]";
const VALUE = `#n   ${MEMORY}`;

// One row for each register, whose name ends the instruction's and replaces the "@" of its summary.
function family(stem: string, names: string, summary: string, forms: string | undefined, flags: string): Row[] {
  return names.split(" ").map((name) => [stem + name, summary.replaceAll("@", name), forms, flags]);
}

// Those that work on A, on B, or on a byte of memory.
function unary(stem: string, summary: string, flags: string): Row[] {
  return [
    [stem, summary.replace("@", "a byte of memory"), MEMORY, flags],
    ...family(stem, "A B", summary, undefined, flags),
  ];
}

const branches = CONDITIONS.flatMap(([ending, meaning]): Row[] => [
  [`B${ending}`, `Branches if ${meaning}. It reaches 127 bytes.`, "label", NONE],
  [`LB${ending}`, `Branches if ${meaning}. It reaches anywhere.`, "label", NONE],
]);

export const instructions = tableOf([
  ...family("LD", "A B D X Y U S", "Loads @.", VALUE, LOGIC),
  ...family("ST", "A B D X Y U S", "Stores @.", MEMORY, LOGIC),
  ...family("LEA", "X Y", "Puts the operand's address, not its contents, in @.", "offset,X   A,X   label,PCR", "Z"),
  ...family("LEA", "U S", "Puts the operand's address, not its contents, in @.", "offset,S   A,U   label,PCR", NONE),
  ...family("PSH", "S U", "Pushes registers on the stack that @ points to.", "A,B,X,...", NONE),
  ...family(
    "PUL",
    "S U",
    "Pulls registers off the stack that @ points to. Pulling PC returns.",
    "A,B,X,...",
    "those of CC, if pulled",
  ),
  ["TFR", "Copies the first register to the second, which is of the same size.", "from,to", NONE],
  ["EXG", "Exchanges two registers of the same size.", "first,second", NONE],
  ...family("ADD", "A B", "Adds to @.", VALUE, `H ${ALL}`),
  ["ADDD", "Adds to D, which is A and B together.", VALUE, ALL],
  ...family("ADC", "A B", "Adds the operand and the carry to @.", VALUE, `H ${ALL}`),
  ...family("SUB", "A B D", "Subtracts from @.", VALUE, ALL),
  ...family("SBC", "A B", "Subtracts the operand and the carry from @.", VALUE, ALL),
  ...family("CMP", "A B D X Y U S", "Sets the flags as @ minus the operand would, and changes neither.", VALUE, ALL),
  ...family("AND", "A B", "Keeps the bits of @ that are set in the operand.", VALUE, LOGIC),
  ...family("OR", "A B", "Sets the bits of @ that are set in the operand.", VALUE, LOGIC),
  ...family("EOR", "A B", "Flips the bits of @ that are set in the operand.", VALUE, LOGIC),
  ...family("BIT", "A B", "Sets Z if @ and the operand have no set bit in common, and changes neither.", VALUE, LOGIC),
  ["ANDCC", "Clears the flags whose bits are 0. From the top they are E F H I N Z V C.", "#mask", "any"],
  ["ORCC", "Sets the flags whose bits are 1. From the top they are E F H I N Z V C.", "#mask", "any"],
  ...unary("CLR", "Sets @ to 0.", "sets Z; clears N, V and C"),
  ...unary("INC", "Adds 1 to @.", "N Z V"),
  ...unary("DEC", "Subtracts 1 from @.", "N Z V"),
  ...unary("NEG", "Subtracts @ from 0.", ALL),
  ...unary("COM", "Flips every bit of @.", "N Z; clears V; sets C"),
  ...unary("TST", "Compares @ with 0.", LOGIC),
  ...["ASL", "LSL"].flatMap((stem) => unary(stem, "Doubles @ by shifting it left. The top bit goes to C.", ALL)),
  ...unary("ASR", "Halves @ as a signed number. The bottom bit goes to C.", "N Z C"),
  ...unary("LSR", "Halves @ as an unsigned number. The bottom bit goes to C.", "Z C; clears N"),
  ...unary("ROL", "Rotates @ left through the carry.", ALL),
  ...unary("ROR", "Rotates @ right through the carry.", "N Z C"),
  ["MUL", "Multiplies A by B, unsigned, into D.", undefined, "Z; C is bit 7 of B"],
  ["ABX", "Adds B, unsigned, to X.", undefined, NONE],
  ["SEX", "Widens the signed byte in B to all of D.", undefined, "N Z"],
  ["DAA", "After an addition, corrects A to two decimal digits.", undefined, "N Z C"],
  ["BRA", "Branches. It reaches 127 bytes.", "label", NONE],
  ["LBRA", "Branches. It reaches anywhere.", "label", NONE],
  ["BRN LBRN", "Never branches.", "label", NONE],
  ["BSR", "Calls a routine within 127 bytes: pushes the return address, and branches.", "label", NONE],
  ["LBSR", "Calls a routine anywhere, by its distance.", "label", NONE],
  ...branches,
  ["JMP", "Jumps.", MEMORY, NONE],
  ["JSR", "Calls a routine: pushes the return address on S, and jumps.", MEMORY, NONE],
  ["RTS", "Returns to the address on top of the stack. All that the routine pushed must be off it.", undefined, NONE],
  ["RTI", "Returns from an interrupt, and restores what that saved.", undefined, "all"],
  ["SWI", "Pushes every register, masks interrupts, and jumps through a vector.", undefined, "sets E, F and I"],
  ["SWI2 SWI3", "Pushes every register, and jumps through a vector of its own.", undefined, "sets E"],
  ["CWAI", "Clears flags as ANDCC does, pushes every register, and waits for an interrupt.", "#mask", "any"],
  ["SYNC", "Waits for an interrupt's signal.", undefined, NONE],
  ["NOP", "Does nothing, for two cycles.", undefined, NONE],
]);

export const directives = tableOf([
  ["ORG", "Puts what follows at this address. A cartridge begins at 0, and free RAM at $C880.", "address"],
  ["END", "Ends the source."],
  ["EQU", "Gives the label a value, for good.", "value"],
  ["SET", "Gives the label a value that a later SET may change.", "value"],
  ["FCB DB", "Stores bytes.", "value,..."],
  ["FDB DW FCW", "Stores 16-bit values, high byte first.", "value,..."],
  ["FQB", "Stores 32-bit values.", "value,..."],
  ["FCC", "Stores text.", '"text"'],
  ["FCN", "Stores text, and a 0 after it.", '"text"'],
  ["FCS", "Stores text, with bit 7 of its last character set.", '"text"'],
  ["RMB DS", "Leaves room for so many bytes.", "count"],
  ["RZB ZMB FZB BSZ", "Stores so many zeros.", "count"],
  ["FILL", "Stores one byte many times.", "value,count"],
  ["ALIGN", "Moves on to a multiple of this.", "n"],
  ["SETDP DIRECT", "Promises that DP holds this page, so that addresses in it take one byte.", "page"],
  ["INCLUDE", "Assembles another file here: one of the project's, compiled art, or the kit's.", '"file"'],
  ["INCLUDEBIN", "Stores a file's bytes here.", '"file"'],
  ["MACRO", "Names the lines up to ENDM. In them \\1 is the first argument."],
  ["ENDM", "Ends a macro."],
  ["ERROR", "Stops the assembly with a message.", "text"],
  ["IF", "Assembles the lines up to ELSE or ENDIF only if the value is not zero.", "value"],
  ...SIGN_TESTS,
  ["IFDEF", "Assembles the lines up to ENDIF only if the name is defined.", "name"],
  ["IFNDEF", "Assembles the lines up to ENDIF only if the name is not defined.", "name"],
  ["ELSIF ELSEIF", "Tries another condition.", "value"],
  ["ELSE", "Begins what is assembled when no condition held."],
  ["ENDIF ENDC", "Ends conditional assembly."],
  ["NAM NAME TTL STTL TITLE PAG PAGE SPC LIST NOLIST VERSION BANK", "Is accepted, and stores nothing."],
  ["OPT NOOPT", "In AS09, turns the shortening of jumps on or off."],
  ["CODE DATA BSS", "In AS09, goes on in that section, which has an address of its own."],
  ["STRUCT", "In AS09, begins a list of offsets, up to END STRUCT.", "name"],
  ["CMAP", "In AS09, changes the bytes that characters stand for."],
  ["LOCAL", "In AS09, makes labels belong to one use of a macro.", "name,..."],
  ["EXITM", "In AS09, leaves a macro early."],
  ["IFNEQ", "In AS09, assembles the lines up to ENDIF only if two texts differ.", "a,b"],
]);

export const registers = ["a", "b", "d", "x", "y", "u", "s", "sp", "pc", "pcr", "dp", "cc"];
