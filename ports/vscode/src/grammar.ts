// Makes a dialect's TextMate grammar of the words that the studio knows too. build.js runs this.
import { type Dialect, easy68k, vectrex } from "../../shared/language";

const anyOf = (words: Iterable<string>) => `(?i:${[...words].map((word) => word.replace(/\W/g, "\\$&")).join("|")})`;
const NAME = "[A-Za-z_.@?][\\w.@?$]*";
const SIZE = "(?i:\\.[bwls])?";
const ENDS = "(?=\\s|;|$)";
const STRUCTURED = ["if", "while", "until", "for", "dbloop", "unless", "fail"]; // their operands hold blanks

function grammarOf({ name, instructions, directives, registers }: Dialect): object {
  const scope = (kind: string) => ({ name: `${kind}.${name}` });
  const rule = (kind: string, match: string) => ({ ...scope(kind), match });
  const comment = rule("comment.line", ";.*");
  const operands = [
    comment,
    rule("string.quoted", `"[^"]*"|'[^']*'(?!\\w)|'.`),
    rule("constant.numeric", "#?(?:\\$\\h+|%[01]+|@[0-7]+|\\b\\d\\w*)\\b"),
    rule("variable.language", `\\b${anyOf(registers)}${SIZE}(?![\\w.])`),
    rule("variable.parameter", "\\\\[\\w@]"),
    rule("variable.other", NAME),
  ];
  // What follows a blank after the operands is a comment, unless it carries on an expression or a test.
  const remark = rule("comment.line", "(?<=[^\\s,+\\-*/&|<>=!])\\s+(?:\\*\\s+)?[A-Za-z].*");
  const statement = (kind: string, word: string, patterns: object[]) => ({
    begin: `(${word})${ENDS}\\s*`,
    beginCaptures: { 1: scope(kind) },
    end: "$",
    patterns,
  });
  const wordsOf = (table: Dialect["instructions"], hasOperands: boolean) =>
    anyOf([...table].filter(([, { forms }]) => Boolean(forms) === hasOperands).map(([word]) => word)) + SIZE;
  return {
    scopeName: `source.${name}`,
    patterns: [
      rule("comment.line", "^\\s*\\*.*"),
      comment,
      rule("entity.name.function", `^[^\\s;:=]+:?|^\\s+${NAME}:`),
      statement("keyword.other", wordsOf(instructions, true), [remark, ...operands]),
      statement("keyword.other", wordsOf(instructions, false), [rule("comment.line", ".+")]),
      statement("keyword.control", anyOf(STRUCTURED.filter((word) => directives.has(word))) + SIZE, operands),
      statement("keyword.control", anyOf(directives.keys()) + SIZE, [remark, ...operands]),
      statement("support.function", "[^\\s;]+", operands), // a macro
    ],
  };
}

export const grammars = Object.fromEntries([easy68k, vectrex].map((dialect) => [dialect.name, grammarOf(dialect)]));
