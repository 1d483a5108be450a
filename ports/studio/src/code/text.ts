// Source files as text, which is UTF-8. An edited file keeps its line ends.
import { bytesOf, type Files } from "../files";
import { BadInput } from "../notices";

export interface Source {
  text: string; // with "\n" for each line end
  lineEnd: string;
}

const LONGEST = 16 << 20; // bytes

// Whatever its encoding is.
export const mayBeText = (bytes: Uint8Array) => bytes.length <= LONGEST && !bytes.includes(0);

// Undefined unless it can be edited without loss.
export function readSource(bytes: Uint8Array): Source | undefined {
  if (!mayBeText(bytes)) return undefined;
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return { text: text.replace(/\r\n?/g, "\n"), lineEnd: /\r\n?|\n/.exec(text)?.[0] ?? "\n" };
  } catch {
    return undefined;
  }
}

export const writeSource = ({ text, lineEnd }: Source) => bytesOf(text.replaceAll("\n", lineEnd));

// As EASy68K's own editor saves it.
export const fromWindows1252 = (bytes: Uint8Array) => bytesOf(new TextDecoder("windows-1252").decode(bytes));

export function rewrite(files: Files, path: string, change: (text: string) => string): void {
  const source = readSource(files.get(path) ?? new Uint8Array());
  if (!source) throw new BadInput(`${path} is not UTF-8 text, so nothing was added. Open it, and convert it first.`);
  files.set(path, writeSource({ ...source, text: change(source.text) }));
}
