// Source files as people really save them. An edited file keeps its line ends, and Windows-1252 if it can.

export interface Source {
  text: string; // with "\n" for each line end
  lineEnd: string;
  isWindows1252: boolean;
}

const LONGEST = 16 << 20; // bytes
const windows1252 = new TextDecoder("windows-1252");
const WINDOWS_1252_CHARACTERS = windows1252.decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));

function unicodeOf(bytes: Uint8Array): string | undefined {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

// Undefined if the file is not text, or too long to edit.
export function readSource(bytes: Uint8Array): Source | undefined {
  if (bytes.length > LONGEST) return undefined;
  const unicode = unicodeOf(bytes);
  const text = unicode ?? windows1252.decode(bytes);
  if (text.includes("\0")) return undefined;
  return {
    text: text.replace(/\r\n?/g, "\n"),
    lineEnd: /\r\n?|\n/.exec(text)?.[0] ?? "\n",
    isWindows1252: unicode === undefined,
  };
}

export function writeSource({ text, lineEnd, isWindows1252 }: Source): Uint8Array {
  const whole = text.replaceAll("\n", lineEnd);
  const bytes = isWindows1252
    ? Array.from(whole, (character) => WINDOWS_1252_CHARACTERS.indexOf(character))
    : undefined;
  return bytes && !bytes.includes(-1) ? Uint8Array.from(bytes) : new TextEncoder().encode(whole);
}

export function rewritten(bytes: Uint8Array, change: (text: string) => string): Uint8Array {
  const source = readSource(bytes);
  return source ? writeSource({ ...source, text: change(source.text) }) : bytes;
}
