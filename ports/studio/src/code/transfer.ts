// Projects on their way in and out.
import { bytesOf, download, type Files, nameOf, stemOf, textOf, unpacked, zip } from "../files";
import { BadInput, notify } from "../notices";
import { MANIFEST, SOURCE_NAME } from "./project";

export const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

// The folder's name ends in "/".
export function within(files: Files, folder: string): Files {
  const inside = [...files].filter(([path]) => path.startsWith(folder));
  return new Map(inside.map(([path, bytes]) => [path.slice(folder.length), bytes]));
}

// ---- Writing a manifest ----

export const quoted = (value: string) => (/[\s;#]/.test(value) ? `"${value}"` : value);

// One line for each file, since a manifest's lines are short.
export const listLines = (key: string, paths: string[]) => paths.map((path) => `${key} = ${quoted(path)}\n`).join("");

export function manifestFor(target: string, main: string): string {
  return `[game]\nformat = 1\nname = game\ntarget = ${target}\n${listLines("sources", [main])}`;
}

// ---- In ----

// A program's main file is one that no other includes.
function mainFiles(files: Files): string[] {
  const sources = [...files].filter(([path]) => SOURCE_NAME.test(path));
  const includes = sources.flatMap(
    ([, bytes]) =>
      textOf(bytes)
        .toLowerCase()
        .match(/^\s+include\s.*/gm) ?? [],
  );
  const named = new Set(
    includes.map((line) => /include\s+(?:["'](.*?)["']|(\S+))/.exec(line)?.slice(1).join("").split(/[\\/]/).at(-1)),
  );
  const paths = sources.map(([path]) => path).filter((path) => !/\.(inc|i)$/i.test(path));
  const roots = paths.filter((path) => !named.has(nameOf(path).toLowerCase()));
  const rank = (path: string) => (/^main$/i.test(stemOf(path)) ? 0 : 1);
  return (roots.length > 0 ? roots : paths).sort().sort((first, second) => rank(first) - rank(second));
}

function withManifest(files: Files): Files {
  const [main, ...others] = mainFiles(files);
  if (main === undefined)
    throw new BadInput(`A project needs a ${MANIFEST}, or a source such as main.X68 or main.asm.`);
  if (others.length > 0) notify(`${main} is taken as the program. To run another, change "sources" in ${MANIFEST}.`);
  const isFor68000 = /\.x68$/i.test(main);
  const isData = (path: string) =>
    folderOf(path) === folderOf(main) && !SOURCE_NAME.test(path) && !/\.[sl]68$/i.test(path);
  const data = isFor68000 ? [...files.keys()].filter(isData) : [];
  const manifest = manifestFor(isFor68000 ? "easy68k" : "vectrex", main) + listLines("files", data);
  return new Map([...files, [MANIFEST, bytesOf(manifest)]]);
}

function commonFolder(paths: string[]): string {
  let folder = folderOf(paths[0] ?? "");
  while (!paths.every((path) => path.startsWith(folder))) folder = folderOf(folder.slice(0, -1));
  return folder;
}

export const isWholeProject = (files: Files) =>
  [...files.keys()].some((path) => /\.zip$/i.test(path) || nameOf(path) === MANIFEST);

// From a zip, a folder or loose sources.
export function imported(given: Files): { name: string; files: Files } {
  const all = unpacked(given);
  const paths = [...all.keys()];
  const [manifest] = paths
    .filter((path) => nameOf(path) === MANIFEST)
    .sort((first, second) => first.length - second.length);
  const folder = manifest === undefined ? commonFolder(paths) : folderOf(manifest);
  const files = within(all, folder);
  if (files.size < all.size)
    notify(`Only the project in ${folder} was opened, and not the ${all.size - files.size} other files.`);
  // An earlier build's output is made again.
  if (files.has("build/.blitsmith-files")) {
    for (const path of within(files, "build/").keys()) files.delete(`build/${path}`);
    notify("The folder build was left out. The studio makes it afresh.");
  }
  const namesake = [...given.keys()].find((path) => /\.zip$/i.test(path)) ?? mainFiles(files)[0];
  const name = nameOf(folder.slice(0, -1)) || stemOf(namesake ?? "Project");
  return { name, files: manifest === undefined ? withManifest(files) : files };
}

// ---- Out ----

export function downloadFolder(name: string, files: Files): void {
  const folder = name.replace(/[\\/:*?"<>|]|^[.-]|[. ]$/g, "_");
  download(`${folder}.zip`, zip(new Map([...files].map(([path, bytes]) => [`${folder}/${path}`, bytes]))));
}
