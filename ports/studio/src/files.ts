// Files on their way in and out: the site's own, the user's, and downloads.
import { unzipSync, zipSync } from "fflate";
import { bundles } from "studio:catalogue";
import { button, element } from "./dom";
import { BadInput, reasonFor } from "./notices";

// By path, with forward slashes.
export type Files = Map<string, Uint8Array>;

const MOST_BYTES = 256 << 20;
const MOST_FILES = 5000;

export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const stemOf = (path: string) => nameOf(path).replace(/(?<=.)\.[^.]*$/, "");
export const textOf = (bytes?: Uint8Array) => new TextDecoder().decode(bytes);
export const bytesOf = (text: string) => new TextEncoder().encode(text);
export const blobOf = (bytes: Uint8Array, type: string) => new Blob([bytes.slice()], { type });

export const isSvg = (path: string, bytes: Uint8Array) =>
  /\.svgz?$/i.test(path) ||
  /^\s*<(?:[^]*<)?(?:\w+:)?svg[\s>]/.test(textOf(bytes.subarray(0, 4096)).replace(/[\0\uFFFD]/g, ""));

// Gives a function that is told each file's size, and refuses what a page could not hold before it is read.
function allowance(): (size: number) => void {
  let bytes = 0;
  let files = 0;
  return (size) => {
    bytes += size;
    files++;
    if (bytes > MOST_BYTES || files > MOST_FILES) {
      throw new BadInput(
        `The studio opens up to ${MOST_BYTES >> 20} MB and ${MOST_FILES} files at once. Use the command line.`,
      );
    }
  };
}

// ---- Zip files ----

const isClutter = (path: string) => /(^|\/)(__MACOSX\/|\.git\/|\.DS_Store$)/.test(path);

// "a/b/c" is in "a" and "a/b".
const foldersOf = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

export function unzip(name: string, bytes: Uint8Array): Files {
  const spend = allowance();
  const files: Files = new Map();
  try {
    const entries = unzipSync(bytes, {
      filter: (entry) => {
        spend(entry.originalSize);
        return !/[\\/]$/.test(entry.name) && !isClutter(entry.name);
      },
    });
    for (const [entry, contents] of Object.entries(entries)) {
      const parts = entry.split(/[\\/]/).filter((part) => part !== "" && part !== ".");
      if (parts.includes("..")) throw new Error(`"${entry}" lies outside it`);
      files.set(parts.join("/"), contents);
    }
    const both = [...files.keys()].flatMap(foldersOf).find((folder) => files.has(folder));
    if (both !== undefined) throw new Error(`"${both}" is both a file and a folder`);
  } catch (error) {
    throw new BadInput(`${name} cannot be opened as a zip file: ${reasonFor(error)}`);
  }
  return files;
}

export const zip = (files: Files) => zipSync(Object.fromEntries(files));

// Each zip file gives way to its contents.
export function unpacked(files: Files): Files {
  return new Map(
    [...files].flatMap(([path, bytes]) => (/\.zip$/i.test(path) ? [...unzip(path, bytes)] : [[path, bytes]])),
  );
}

// ---- The site's own. They are zipped, so that they are small whether or not the server compresses ----

const fetched = new Map<string, Promise<Files>>();

async function fetchZip(name: string): Promise<Files> {
  const address = bundles[name] ?? name;
  const response = await fetch(address).catch(() => undefined);
  if (response?.ok) return unzip(address, new Uint8Array(await response.arrayBuffer()));
  fetched.delete(name);
  throw new Error(`${address} could not be fetched. Check the connection, or reload the page.`);
}

export function bundle(name: string): Promise<Files> {
  const files = fetched.get(name) ?? fetchZip(name);
  fetched.set(name, files);
  return files;
}

// ---- The user's ----

async function readAll(found: [string, File][]): Promise<Files> {
  const spend = allowance();
  for (const [, file] of found) spend(file.size);
  const files: Files = new Map();
  for (const [path, file] of found) files.set(path, new Uint8Array(await file.arrayBuffer()));
  return files;
}

async function walk(entry: FileSystemEntry, found: [string, File][]): Promise<void> {
  if (found.length > MOST_FILES || isClutter(entry.fullPath)) return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    found.push([entry.fullPath.slice(1), file]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return;
    for (const child of some) await walk(child, found);
  }
}

async function readDropped(transfer: DataTransfer): Promise<Files> {
  // A transfer can be read only while its event lasts.
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found: [string, File][] = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await walk(entry, found);
    else if (file) found.push([file.name, file]);
  }
  return readAll(found);
}

// Files and folders may be dropped on `zone`, which has the class "dropping" meanwhile.
export function acceptDrops(zone: HTMLElement, onFiles: (files: Files) => unknown): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  zone.addEventListener("dragover", (event) => zone.classList.toggle("dropping", hasFiles(event)));
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("dropping");
    if (event.dataTransfer && hasFiles(event)) void readDropped(event.dataTransfer).then(onFiles);
  });
}

export function openButton(label: string, onFiles: (files: Files) => unknown, className = ""): HTMLElement {
  const input = element("input", { type: "file", multiple: true, hidden: true });
  input.addEventListener("change", () => {
    const found = [...(input.files ?? [])].map((file): [string, File] => [file.name, file]);
    input.value = ""; // so that the same file can be chosen again after an edit
    if (found.length > 0) void readAll(found).then(onFiles);
  });
  return element(
    "span",
    { class: "opener" },
    button(label, () => input.click(), { class: className }),
    input,
  );
}

export function download(name: string, bytes: Uint8Array): void {
  const address = URL.createObjectURL(blobOf(bytes, "application/octet-stream"));
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
