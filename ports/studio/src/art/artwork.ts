// The art being worked on, and the command that it stands for.
import { bundle, type Files, isSvg, stemOf } from "../files";
import { operand } from "../program/client";

// As the program describes them.
export interface Option {
  name: string;
  argument: string | null; // null for a switch
  help: string;
  repeats: boolean;
  isOutput: boolean;
}

export interface Target {
  name: string;
  title: string;
  plainMethod: string;
  imageExtension: string;
  canRun: boolean;
  options: Option[];
  figures: { key: string; heading: string }[];
}

// A switch has the value "yes", and an option that repeats has a line for each value.
export type Settings = Record<string, string | undefined>;

export interface Artwork {
  files: Files;
  inputs: string[];
  target: string;
  settings: Settings;
  setAside: Record<string, Settings | undefined>; // what each other target had that this one lacks
  isSample: boolean;
}

export const MACHINES: Record<string, { label: string; processor: string; extension: string } | undefined> = {
  iigs: { label: "Apple IIGS", processor: "65816", extension: ".s" },
  gba: { label: "GBA", processor: "ARM7", extension: ".s" },
  easy68k: { label: "EASy68K", processor: "68000", extension: ".X68" },
  vectrex: { label: "Vectrex", processor: "6809", extension: ".asm" },
};

export const LINE_ART_TARGET = "vectrex";
const FIRST_SETTINGS = { effort: "2", demo: "yes" }; // quick enough to compile at every change

// ---- New art ----

export const SAMPLES: Record<string, { paths: [string, ...string[]]; settings?: Settings } | undefined> = {
  Ship: { paths: ["ship.png"] },
  Coin: { paths: ["coin.png"], settings: { frame: "12x12" } },
  Hero: { paths: ["hero.png"], settings: { frame: "16x20", origin: "bottom", quantize: "yes", effort: "0" } },
  Map: { paths: ["level.tmx", "tiles.tsx", "tiles.png"], settings: { scroll: "2,0", effort: "0" } },
  Lighthouse: { paths: ["lighthouse.svg"] },
};

// A map or an atlas names its own pictures, so those are not compiled beside it.
function likelyInputs(files: Files): string[] {
  const paths = [...files.keys()].sort();
  const kinds = [/\.(tmx|tmj|ldtk)$/i, /\.json$/i, /\.(png|bmp|gif|jpe?g|ase|aseprite|svgz?)$/i, /./];
  return kinds.map((kind) => paths.filter((path) => kind.test(path))).find((found) => found.length > 0) ?? [];
}

// The machine stays as it was, if it takes that kind of art.
export function newArtwork(files: Files, target: string): Artwork {
  const inputs = likelyInputs(files);
  const isLineArt = [...files].some(([path, bytes]) => path === inputs[0] && isSvg(path, bytes));
  const suited = isLineArt ? LINE_ART_TARGET : target === LINE_ART_TARGET ? "iigs" : target;
  return { files, inputs, target: suited, settings: { ...FIRST_SETTINGS }, setAside: {}, isSample: false };
}

export async function sampleArtwork(name: string, target: string): Promise<Artwork> {
  const sample = SAMPLES[name];
  const files = new Map([...(await bundle("samples"))].filter(([path]) => sample?.paths.includes(path)));
  return { ...newArtwork(files, target), settings: { ...FIRST_SETTINGS, ...sample?.settings }, isSample: true };
}

// ---- Options ----

const optionOf = (target: Target, name: string) => target.options.find((option) => option.name === name);

// An option goes along if it means the same there. The rest wait for a return.
export function forTarget(art: Artwork, from: Target, to: Target): Artwork {
  if (from === to) return art;
  const kept: Settings = {};
  const left: Settings = {};
  for (const [name, value] of Object.entries(art.settings)) {
    const isShared = name !== "output" && optionOf(from, name)?.help === optionOf(to, name)?.help;
    (isShared ? kept : left)[name] = value;
  }
  const setAside = { ...art.setAside, [from.name]: left, [to.name]: undefined };
  return { ...art, target: to.name, settings: { ...art.setAside[to.name], ...kept }, setAside };
}

// Those that shape the routines, one pair for each value.
export function compileOptions(art: Artwork, target: Target): [string, string][] {
  return target.options
    .filter((option) => !option.isOutput)
    .flatMap(({ name }) =>
      (art.settings[name]?.split("\n") ?? []).filter(Boolean).map((value): [string, string] => [name, value]),
    );
}

export function outputsOf(art: Artwork, target: Target): { code: string; demo?: string } {
  const stem = stemOf(art.inputs[0] ?? "art");
  const bySyntax: Settings = { binary: ".bin", gnu: ".s" };
  const extension = bySyntax[art.settings.syntax ?? ""] ?? MACHINES[target.name]?.extension ?? ".s";
  return { code: art.settings.output ?? stem + extension, demo: art.settings.demo && stem + target.imageExtension };
}

export function commandFor(art: Artwork, target: Target): string[] {
  const words = ["compile", "-t", target.name, ...art.inputs.map(operand)];
  for (const [name, value] of compileOptions(art, target)) {
    words.push(`--${name}`);
    if (optionOf(target, name)?.argument) words.push(value);
  }
  const { code, demo } = outputsOf(art, target);
  words.push("-o", operand(code));
  if (demo) words.push("--demo", operand(demo));
  return words;
}

// Double quotes where they are enough, since every system's shell has them.
export function quoted(word: string): string {
  if (/^[\w./:=+,-]+$/.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}
