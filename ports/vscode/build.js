// Makes build/ports/blitsmith.vsix, of the npm package in build/ports/package.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { zipSync } from "fflate";

const here = path.dirname(fileURLToPath(import.meta.url));
const root = path.resolve(here, "../..");
const program = `${root}/build/ports/package`;
const readJson = (file) => JSON.parse(fs.readFileSync(file, "utf8"));
const manifest = { ...readJson(`${here}/extension.json`), version: readJson(`${program}/package.json`).version };

// Gives each output's bytes, by its name.
async function bundle(entry, outfile, settings) {
  const common = { bundle: true, write: false, target: "es2022", absWorkingDir: here };
  const { outputFiles } = await esbuild.build({ entryPoints: [`src/${entry}`], outfile, ...common, ...settings });
  return Object.fromEntries(outputFiles.map((file) => [path.basename(file.path), file.contents]));
}

async function grammarFiles() {
  const { "grammar.js": code } = await bundle("grammar.ts", "grammar.js", { format: "esm" });
  const { grammars } = await import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`);
  return Object.fromEntries(
    Object.entries(grammars).map(([name, grammar]) => [`${name}.tmLanguage.json`, JSON.stringify(grammar)]),
  );
}

// The package, less the finished games and the manual.
function programFiles() {
  const isWanted = (name) => !name.startsWith("share/") || name.startsWith("share/blitsmith/kit/");
  const names = fs
    .readdirSync(program, { recursive: true })
    .filter((name) => isWanted(name) && fs.statSync(`${program}/${name}`).isFile());
  return Object.fromEntries(names.map((name) => [`program/${name}`, fs.readFileSync(`${program}/${name}`)]));
}

// A .vsix is a zip file with these two beside the extension's folder.
function describeArchive(names) {
  const extensions = new Set([
    ".vsixmanifest",
    ...names.map((name) => path.extname(name).toLowerCase()).filter(Boolean),
  ]);
  const types = [...extensions].map(
    (extension) => `<Default Extension="${extension}" ContentType="application/octet-stream"/>`,
  );
  return {
    "[Content_Types].xml": `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${types.join("")}</Types>`,
    "extension.vsixmanifest": `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${manifest.name}" Version="${manifest.version}" Publisher="${manifest.publisher}"/>
    <DisplayName>${manifest.displayName}</DisplayName>
    <Description>${manifest.description}</Description>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>`,
  };
}

const library = {
  name: "library",
  setup: (build) =>
    build.onResolve({ filter: /^blitsmith$/ }, () => ({ path: "./program/lib/library.mjs", external: true })),
};
const files = {
  "package.json": JSON.stringify(manifest, null, 2),
  "language-configuration.json": fs.readFileSync(`${here}/language-configuration.json`),
  "README.md": fs.readFileSync(`${root}/docs/vscode.md`, "utf8").replace(/\[([^\]]*)\]\([^)]*\)/g, "$1"), // its links lead nowhere there
  "LICENSE.txt": fs.readFileSync(`${root}/LICENSE`),
  ...(await bundle("editor/main.ts", "editor.js", { platform: "node", external: ["vscode"] })),
  ...(await bundle("engine/main.ts", "engine.mjs", { platform: "node", format: "esm", plugins: [library] })),
  ...(await bundle("panel/main.ts", "panel.js", {})),
  ...(await grammarFiles()),
  ...programFiles(),
};
const within = Object.entries(files).map(([name, contents]) => [`extension/${name}`, contents]);
const entries = [...Object.entries(describeArchive(Object.keys(files))), ...within];
fs.writeFileSync(
  `${root}/build/ports/blitsmith.vsix`,
  zipSync(Object.fromEntries(entries.map(([name, contents]) => [name, Buffer.from(contents)]))),
);
