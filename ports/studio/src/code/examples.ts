// What a new project can start from: the exercises, starters and games in assembly that come with the site.
import { bundles, games } from "studio:catalogue";
import { bundle, type Files, nameOf, textOf } from "../files";
import { MANIFEST } from "./project";
import { folderOf, within } from "./transfer";

export interface Example {
  folder: string;
  name: string;
  machine: string;
  summary: string;
  files: Files;
}

export const FIRST_EXAMPLE = "starters/easy68k-asm/";
const GROUPS = ["exercises/", "starters/", "examples/"];

function describe(folder: string, files: Files): Example {
  const is68000 = files.has("main.X68");
  const machine = is68000 ? "EASy68K" : "Vectrex";
  const [firstComment = ""] = textOf(files.get(is68000 ? "main.X68" : "main.asm")).split("\n");
  const stem = nameOf(folder.slice(0, -1));
  const name = folder.startsWith("starters/") ? `${machine} starter` : stem.charAt(0).toUpperCase() + stem.slice(1);
  const game = games.find((each) => folder === `examples/${each.name}/`);
  const summary = game?.summary.replace(/(?<=\.) .*/, "") ?? firstComment.replace(/^[*;]\s*/, "");
  return { folder, name, machine, summary, files };
}

export async function listExamples(): Promise<Example[]> {
  const kit = await bundle("kit");
  const folders = [...kit.keys()].filter((path) => nameOf(path) === MANIFEST).map(folderOf);
  const inOrder = GROUPS.flatMap((group) => folders.filter((folder) => folder.startsWith(group)).sort());
  return inOrder.map((folder) => describe(folder, within(kit, folder)));
}

// The results of a game's searches, which spare its first build most of a minute.
export async function searchesOf(folder = ""): Promise<Files> {
  const name = `searches/${nameOf(folder.slice(0, -1))}`;
  return bundles[name] === undefined ? new Map() : bundle(name);
}
