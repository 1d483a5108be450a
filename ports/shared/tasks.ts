// EASy68K's tasks: the number goes in D0, and TRAP #15 does the job.
import type { Help } from "./help";

const RESULT = "D0.W becomes 0 if that worked.";
const PLAYED = "D0.W becomes 0 if it could not.";
const CORNERS = "from D1.W,D2.W to D3.W,D4.W";
const CONTROL = "D2.L = 0 plays it, 1 loops it, 2 stops it and 3 stops all.";
const ABSENT = "It is not supported here, and gives a warning.";

const rows: [task: number, title: string, summary: string][] = [
  [0, "print a line", "Prints D1.W characters of the text at A1, 255 at most, and a new line."],
  [1, "print text", "Prints D1.W characters of the text at A1, 255 at most."],
  [2, "read a line", "Reads a line to A1, with a 0 after it. D1 becomes its length."],
  [3, "print a number", "Prints D1.L as a signed decimal number."],
  [4, "read a number", "Reads a decimal number into D1.L."],
  [5, "read a character", "Waits for a key, and puts its character in D1.B."],
  [6, "print a character", "Prints the character in D1.B."],
  [7, "look for input", "D1.B becomes 1 if a character is waiting, and otherwise 0."],
  [8, "tell the time", "D1.L becomes the hundredths of a second since midnight."],
  [9, "stop", "Ends the program."],
  [10, "use the printer", ABSENT],
  [
    11,
    "move the cursor",
    "To the column in D1.W's high byte and the row in its low. $FF00 clears the screen; $00FF asks.",
  ],
  [12, "echo", "D1.B = 0 hides what is typed, and anything else shows it."],
  [13, "print a line", "Prints the text at A1, up to a 0, and a new line."],
  [14, "print text", "Prints the text at A1, up to a 0."],
  [15, "print in a base", "Prints D1.L, unsigned, in the base in D2.B, from 2 to 36."],
  [
    16,
    "set up input",
    "D1.B = 0 hides the prompt and 1 shows it. 2 stops the line feed after Enter, and 3 restores it.",
  ],
  [17, "print text and a number", "Prints the text at A1, up to a 0, and then D1.L in decimal."],
  [18, "ask for a number", "Prints the text at A1, up to a 0, and reads a number into D1.L."],
  [
    19,
    "test keys",
    "Each byte of D1.L, a key's code, becomes $FF if that key is down and 0 if not. The arrows are $25 to $28.",
  ],
  [20, "print a number in a field", "Prints D1.L in decimal, at the right of D2.B columns."],
  [
    21,
    "choose the font",
    "D1.L is the colour, $BBGGRR. D2.L holds the face in its top byte, the size in the next, and the style.",
  ],
  [22, "read the screen's text", "D1.B becomes the character at the row in D1's high word and the column in its low."],
  [23, "sleep", "Waits for D1.L hundredths of a second."],
  [24, "shortcut keys", "Turns the original simulator's shortcuts on or off. It does nothing here."],
  [
    25,
    "scroll text",
    "D1.L holds the row and column, and D2.L the height and width. D3.W = 0 is up, 1 down, 2 left, 3 right.",
  ],
  [30, "clear the cycle count", "Starts counting the processor's cycles from 0."],
  [31, "read the cycle count", "D1.L becomes the cycles since task 30."],
  [
    32,
    "use the hardware",
    "D1.B = 0 shows the panel. 1, 2, 3 and 7 give the address of its digits, LEDs, switches and " +
      "buttons in D1.L. 4 gives the version, 5 turns exceptions on, and 6 sets a timer: D2.B = $80 + its level, D3.L = milliseconds.",
  ],
  [
    33,
    "size the window",
    "To the width in D1's high word and the height in its low, at least 640 by 480. D1.L = 0 asks.",
  ],
  ...[40, 41, 42, 43].map((task): [number, string, string] => [task, "use the serial port", ABSENT]),
  [50, "close all files", RESULT],
  [51, "open a file", `Opens the file named at A1, and puts its number in D1.L. ${RESULT}`],
  [52, "create a file", `Makes an empty file named at A1, and puts its number in D1.L. ${RESULT}`],
  [
    53,
    "read a file",
    `Reads D2.L bytes of file D1.L to A1, and D2.L becomes how many came. ${RESULT} It is 1 at the end.`,
  ],
  [54, "write a file", `Writes D2.L bytes from A1 to file D1.L. ${RESULT}`],
  [55, "seek", `Goes to byte D2.L of file D1.L. ${RESULT}`],
  [56, "close a file", `Closes file D1.L. ${RESULT}`],
  [57, "delete a file", `Deletes the file named at A1. ${RESULT}`],
  [58, "choose a file", "Puts the name that the option `choose` gives at A3. D1.L becomes 1, or 0 if there is none."],
  [59, "look for a file", "D0.W becomes 0 if the file named at A1 exists."],
  [60, "mouse interrupts", "D1.W's high byte is the level. Its bits 0, 1 and 2 ask for presses, releases and moves."],
  [
    61,
    "read the mouse",
    "D1.B = 0 for now, 1 for the last release, 2 for the last press. D0 gets the buttons, and D1.L y and x.",
  ],
  [62, "key interrupts", "D1.W's high byte is the level. Its bits 0 and 1 ask for the two ways that a key moves."],
  [70, "play a WAV file", `Plays the file named at A1, on the player that has one voice. ${PLAYED}`],
  [71, "load a sound", "Loads the WAV file named at A1 into slot D1.B of the player that has one voice."],
  [72, "play a sound", `Plays slot D1.B of the player that has one voice. ${PLAYED}`],
  [73, "mix a WAV file", `Plays the file named at A1, along with other sounds. ${PLAYED}`],
  [74, "load a sound to mix", `Loads the WAV file named at A1 into slot D1.B of the mixing player. ${PLAYED}`],
  [75, "mix a sound", `Plays slot D1.B of the mixing player. ${PLAYED}`],
  [76, "control a sound", `For slot D1.B of the player that has one voice. ${CONTROL}`],
  [77, "control a mixed sound", `For slot D1.B of the mixing player. ${CONTROL}`],
  [80, "set the pen's colour", "To D1.L, as $BBGGRR."],
  [81, "set the fill's colour", "To D1.L, as $BBGGRR."],
  [82, "draw a point", "At D1.W,D2.W, in the pen's colour."],
  [83, "read a point", "D0.L becomes the colour at D1.W,D2.W."],
  [84, "draw a line", `Draws ${CORNERS}, without its last point.`],
  [85, "draw a line to", "Draws from where the pen is to D1.W,D2.W."],
  [86, "move the pen", "To D1.W,D2.W, without drawing."],
  [87, "draw a filled rectangle", `Draws ${CORNERS}, with the pen round the fill.`],
  [88, "draw a filled ellipse", `Draws within the box ${CORNERS}, with the pen round the fill.`],
  [89, "flood", "Spreads the fill's colour over the patch of one colour at D1.W,D2.W."],
  [90, "outline a rectangle", `Draws ${CORNERS}, with the pen alone.`],
  [91, "outline an ellipse", `Draws within the box ${CORNERS}, with the pen alone.`],
  [
    92,
    "set the drawing mode",
    "D1.B = 4 draws plainly, and 14 by exclusive or. 17 draws on a hidden picture, and 16 ends that.",
  ],
  [93, "set the pen's width", "To D1.B pixels. Compiled pictures need 1."],
  [94, "show the hidden picture", "Copies it to the window, which ends a frame."],
  [95, "draw text", "Draws the text at A1, up to a 0, at D1.W,D2.W."],
  [96, "find the pen", "D1.W and D2.W become its x and y."],
  ...[100, 101, 102, 103, 104, 105, 106, 107].map((task): [number, string, string] => [
    task,
    "use the network",
    ABSENT,
  ]),
];

export const tasks = new Map<number, Help>(
  rows.map(([task, title, summary]) => [task, { name: `Task ${task}: ${title}`, summary }]),
);

const FARTHEST = 8; // lines between a task's number and its TRAP
const TRAP = /^[\w.:]*\s+trap\s+#(?:15|\$0*f)\b/i;
const LOAD = /^[\w.:]*\s+move(?:q|q?\.[bwl])?\s+#([$\w]+)\s*,\s*d0\b/i;
const SETS_D0 = /^[\w.:]*\s+(?:(?:bsr|jsr|rts|bra|jmp)\b|[a-z][\w.]*\s+(?:\S*[,/])?d0\b(?!,))/i;

function valueOf(text: string, sources: string[]): number | undefined {
  if (/^(\d+|\$[\da-f]+)$/i.test(text)) return Number(text.replace("$", "0x"));
  const definition = new RegExp(
    `^${text.replaceAll("$", "\\$")}:?\\s+(?:equ|set)\\s+(\\d+|\\$[\\da-f]+)(?:\\s|$)`,
    "im",
  );
  const value = sources.map((source) => definition.exec(source)?.[1]).find(Boolean);
  return value === undefined ? undefined : valueOf(value, []);
}

// The task that a TRAP #15 does, or that a line loads into D0 for one. A name is looked for among the lines, and
// then in `otherSources`.
export function taskAt(lines: string[], index: number, otherSources: string[] = []): number | undefined {
  const isTrap = TRAP.test(lines[index] ?? "");
  const others = isTrap
    ? lines.slice(Math.max(0, index - FARTHEST), index).reverse()
    : lines.slice(index + 1, index + FARTHEST);
  const nearest = others.find((line) => SETS_D0.test(line) || (!isTrap && TRAP.test(line))) ?? "";
  if (!isTrap && !TRAP.test(nearest)) return undefined;
  const operand = LOAD.exec(isTrap ? nearest : (lines[index] ?? ""))?.[1];
  return operand === undefined ? undefined : valueOf(operand, [lines.join("\n"), ...otherSources]);
}
