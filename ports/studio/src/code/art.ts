// Takes art from the Art view into a project: its files, a section of the manifest, and the code that uses it.
import { bytesOf, type Files, textOf } from "../files";
import type { CompiledArt } from "../shell";
import { type Drawing, easy68kMap, easy68kSprite, vectrexSprite } from "./art-programs";
import { type Build, type Description, WORK } from "./builder";
import { MANIFEST, unusedName } from "./project";
import { rewrite } from "./text";
import { listLines, manifestFor, quoted } from "./transfer";

// These choose another assembler or a way of calling, or need routines that the program lacks.
const LEFT_BEHIND = [
  "syntax",
  "calling",
  "org",
  "no-draw",
  "no-runtime",
  "moved",
  "advance",
  "idle",
  "restore",
  "cache",
  "threads",
];
const KIT_FILES = [
  "main",
  "sounds",
  "kit",
  "tasks",
  "frame",
  "heap",
  "pool",
  "motion",
  "collide",
  "random",
  "digits",
  "sound",
  "bmp",
];
const RASTER_SIDE = 80; // pixels
const MOST_SCALE = 4;
const SPRITE_SIZE = "80"; // of the Vectrex's 256 units, so that it has room to move

interface Routine {
  name: string;
  kind: string;
  source: string;
  frame: number;
}

const isLineArt = ({ target }: CompiledArt) => target === "vectrex";
export const mainOf = (art: CompiledArt) => (isLineArt(art) ? "main.asm" : "main.X68");
const fileOf = (art: CompiledArt, section: string) => section + (isLineArt(art) ? ".asm" : ".X68");

function optionsOf(art: CompiledArt, section: string, others: string[]): [string, string][] {
  const options = art.options.filter(([name]) => !LEFT_BEHIND.includes(name));
  const has = (wanted: string) => options.some(([name]) => name === wanted);
  const isRenamed = section !== art.name && art.inputs.length === 1;
  if (isRenamed && !has("name")) options.push(["name", section]);
  if (!isLineArt(art)) return options;
  if (!has("sprite")) options.push(["sprite", "yes"]);
  if (!has("size") && !has("scale")) options.push(["size", SPRITE_SIZE]);
  if (others.length === 0) return options;
  // The other art has the routines that all share, and [art] may give it a scale.
  return [...options, ["no-runtime", "yes"], has("scale") ? ["size", ""] : ["scale", ""]];
}

// Gives the section's name.
function addSection(art: CompiledArt, files: Files, others: string[]): string {
  const plain = art.name
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/\W+/g, "_")
    .replace(/^(?![a-z])/i, "art_")
    .slice(0, 18);
  const stems = [...files.keys()].map((path) => path.replace(/\.\w+$/, ""));
  const section = unusedName(plain, [...others, ...stems, ...KIT_FILES]);
  const taken = [...files.keys()].map((path) => path.toLowerCase());
  const clashes = (folder: string) =>
    [...art.files.keys()].some((path) => taken.includes((folder + path).toLowerCase()));
  let folder = "art/";
  for (let number = 2; clashes(folder); number++) folder = `art/${number}/`;
  for (const [path, bytes] of art.files) files.set(folder + path, bytes);

  const line = ([name, value]: [string, string]) =>
    `${name} = ${quoted(art.files.has(value) ? folder + value : value)}`.trim();
  const from = listLines(
    "from",
    art.inputs.map((path) => folder + path),
  );
  const text = `\n[art ${section}]\n${from}${optionsOf(art, section, others)
    .map((option) => `${line(option)}\n`)
    .join("")}`;
  rewrite(files, MANIFEST, (old) => old.replace(/\n*$/, "\n") + text);
  return section;
}

// A small picture would be lost in EASy68K's window, where large pixels cost no more. An origin is counted after
// the scale, so it would move.
function enlarged(art: CompiledArt): CompiledArt {
  const scale = Math.min(Math.floor(RASTER_SIDE / (art.side ?? Infinity)), MOST_SCALE);
  const isSized = art.options.some(([name, value]) => name === "scale" || (name === "origin" && /\d/.test(value)));
  return isLineArt(art) || isSized || scale < 2 ? art : { ...art, options: [...art.options, ["scale", String(scale)]] };
}

// A project that only compiles the art. The program can be written once its routines' names are known.
export function artProject(art: CompiledArt): { files: Files; section: string } {
  const advice = "# Any option of the Art view can be a key of an [art] section.\n\n";
  const files: Files = new Map([[MANIFEST, bytesOf(advice + manifestFor(art.target, mainOf(art)))]]);
  const section = addSection(enlarged(art), files, []);
  const empty = isLineArt(art)
    ? "        org     0\n        rts\n"
    : "        ORG     $1000\nstart   SIMHALT\n        END     start\n";
  files.set(mainOf(art), bytesOf(empty));
  return { files, section };
}

// Of the first picture or map. Undefined if the art did not compile, or has nothing that draws.
export function drawingOf(
  art: CompiledArt,
  section: string,
  { files }: Build,
): (Drawing & { isMap: boolean }) | undefined {
  const figures = files.get(`${WORK}art/${section}.json`);
  const all = figures ? (JSON.parse(textOf(figures)) as { routines: Routine[] }).routines : [];
  const draws = all.filter(({ kind }) => kind === "draw");
  const [first] = draws;
  if (!first) return undefined;
  const file = fileOf(art, section);
  const isMap = all.some(({ kind }) => kind === "reset");
  const measured = /^(\w+)_origin_x\s/m.exec(textOf(files.get(`${WORK}art/${file}`)))?.[1];
  const stem = isMap || measured === undefined ? first.name.replace(/(_\d+)?_draw$/, "") : measured;
  const frames = draws.filter(({ name }) => new RegExp(`^${stem}_\\d+_draw$`).test(name)).map(({ name }) => name);
  return { file, stem, isMap, routines: frames.length > 0 ? frames : [first.name] };
}

export function programFor(art: CompiledArt, drawing: Drawing & { isMap: boolean }): string {
  return (isLineArt(art) ? vectrexSprite : drawing.isMap ? easy68kMap : easy68kSprite)(drawing);
}

// To a project that has a program already. Gives the section's name.
export function addArt(art: CompiledArt, files: Files, { art: others, sources: [main = ""] }: Description): string {
  const section = addSection(art, files, others);
  const include = isLineArt(art)
    ? `        include "${fileOf(art, section)}"\n`
    : `        INCLUDE '${fileOf(art, section)}'\n`;
  const withInclude = (text: string) => {
    const end = [...text.matchAll(/^[\w:]*[ \t]+end(?![\w.]|[ \t]+struct)/gim)].at(-1)?.index;
    return end === undefined ? text.replace(/\n*$/, "\n") + include : text.slice(0, end) + include + text.slice(end);
  };
  if (files.has(main)) rewrite(files, main, withInclude);
  return section;
}

export function adviceOn(art: CompiledArt, { routines: [first = ""] }: Drawing): string {
  const how = isLineArt(art) ? `put y in A and x in B, and jsr ${first}` : `put x in D3 and y in D4, and JSR ${first}`;
  return `${art.name} is in this project now. To draw it, ${how}.`;
}
