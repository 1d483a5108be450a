// Makes the site in build/ports/site, of the WebAssembly in build/wasm and the games in build.
// Every file but the page has a hash in its name, so that no cache can mix two builds.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import * as esbuild from "esbuild";
import { zipSync } from "fflate";
import { readGames } from "./games.js";

const here = path.dirname(fileURLToPath(import.meta.url));
const root = path.resolve(here, "../..");
const modules = `${root}/ports/node_modules`;
const site = `${root}/build/ports/site`;
const options = { native: { type: "string" }, wasm: { type: "string" } }; // the build folders, if they are elsewhere
const { native = `${root}/build`, wasm = `${root}/build/wasm` } = parseArgs({ options }).values;

// ---- Data ----

function publish(name, extension, bytes) {
  const address = `data/${name}-${createHash("sha256").update(bytes).digest("hex").slice(0, 8)}${extension}`;
  fs.mkdirSync(path.dirname(`${site}/${address}`), { recursive: true });
  fs.writeFileSync(`${site}/${address}`, bytes);
  return address;
}

// `files` gives the path on disk of each name in the zip file. The date is fixed, so that the hash is.
function publishZip(name, files) {
  const contents = Object.fromEntries(Object.entries(files).map(([inner, file]) => [inner, fs.readFileSync(file)]));
  return [name, publish(name, ".zip", zipSync(contents, { mtime: new Date(2000, 0) }))];
}

function tree(name, folder) {
  const entries = fs.readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.name !== "build");
  const within = (entry) => [`${name}/${entry.name}`, `${folder}/${entry.name}`];
  return entries.flatMap((entry) => (entry.isDirectory() ? tree(...within(entry)) : [within(entry)]));
}

// What is installed beside the program, less the projects that need a cross compiler.
function kitFiles() {
  const assemblyProjects = (name, folder) =>
    fs
      .readdirSync(folder)
      .filter((each) => ["main.X68", "main.asm"].some((main) => fs.existsSync(`${folder}/${each}/${main}`)))
      .flatMap((each) => tree(`${name}/${each}`, `${folder}/${each}`));
  return Object.fromEntries([
    ...tree("kit", `${root}/kit`),
    ...assemblyProjects("exercises", `${here}/exercises`),
    ...assemblyProjects("starters", `${root}/starters`),
    ...assemblyProjects("examples", `${root}/games`),
  ]);
}

// What the native build's searches found, for each game that the Code view can open.
function searchBundles(kit) {
  const names = fs.readdirSync(`${root}/games`).filter((name) => `examples/${name}/blitsmith.ini` in kit);
  const cacheOf = (name) => `${native}/games/${name}/work/cache`;
  return names
    .filter((name) => fs.existsSync(cacheOf(name)))
    .map((name) => publishZip(`searches/${name}`, Object.fromEntries(tree("build/work/cache", cacheOf(name)))));
}

const SAMPLES = [
  ...["ship.png", "coin.png", "lighthouse.svg"].map((name) => `samples/${name}`),
  "games/hopper/art/hero.png",
  ...["level.tmx", "tiles.tsx", "tiles.png"].map((name) => `starters/gba-c-platformer/art/${name}`),
];

function publishData() {
  const games = readGames(root, native);
  const kit = kitFiles();
  const bundles = [
    publishZip("program", { "blitsmith.wasm": `${wasm}/blitsmith.wasm` }),
    publishZip("svg", { "resvg.wasm": `${modules}/@resvg/resvg-wasm/index_bg.wasm` }),
    publishZip("kit", kit),
    ...searchBundles(kit),
    publishZip("samples", Object.fromEntries(SAMPLES.map((file) => [path.basename(file), `${root}/${file}`]))),
    ...games.map(({ facts, files }) => publishZip(`games/${facts.name}`, files)),
  ];
  return {
    bundles: Object.fromEntries(bundles),
    games: games.map(({ facts, poster }) => ({ ...facts, poster: publish(`games/${facts.name}`, ".png", poster) })),
  };
}

// ---- Code ----

// The library is laid out as in the npm package, of parts that lie apart in the checkout.
function resolver(catalogue) {
  return {
    name: "studio",
    setup(build) {
      build.onResolve({ filter: /^blitsmith$/ }, () => ({ path: `${root}/ports/npm/library.mjs` }));
      build.onResolve({ filter: /^\.\/blitsmith\.mjs$/ }, () => ({ path: path.resolve(wasm, "blitsmith.mjs") }));
      build.onResolve({ filter: /^\.\/host\// }, (found) => ({ path: path.join(root, "ports", found.path) }));
      build.onResolve({ filter: /^studio:catalogue$/ }, () => ({ path: "catalogue", namespace: "studio" }));
      build.onLoad({ filter: /./, namespace: "studio" }, () => ({
        contents: JSON.stringify(catalogue),
        loader: "json",
      }));
    },
  };
}

// Gives the addresses of the script and its styles, and the files that went into them.
async function bundle(entry, settings) {
  const common = { bundle: true, minify: true, format: "esm", target: "es2022", metafile: true, absWorkingDir: root };
  const names = { outdir: `${site}/code`, entryNames: "[name]-[hash]" };
  const { metafile } = await esbuild.build({ entryPoints: [`${here}/src/${entry}`], ...common, ...names, ...settings });
  const [script, { cssBundle = "" }] = Object.entries(metafile.outputs).find(([, { entryPoint }]) =>
    entryPoint?.endsWith(entry),
  );
  const address = (file) => path.relative(site, path.resolve(root, file)).replaceAll("\\", "/");
  return { script: address(script), style: address(cssBundle), inputs: Object.keys(metafile.inputs) };
}

// ---- Notices, for all that is compiled in ----

function noticeOfPackage(name) {
  const { version, license } = JSON.parse(fs.readFileSync(`${modules}/${name}/package.json`, "utf8"));
  const file = fs.readdirSync(`${modules}/${name}`).find((each) => /^licen[cs]e/i.test(each));
  const text = file
    ? fs.readFileSync(`${modules}/${name}/${file}`, "utf8")
    : "Its source and licence come with that npm package.\n";
  return `==== ${name} ${version} (${license}) ====\n\n${text}`;
}

function notices(inputs) {
  const packages = new Set(inputs.flatMap((file) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []));
  const sources = `${native}/wasm-sources`;
  const libraries = fs.readdirSync(sources).map((name) => [name, `${sources}/${name}/debian/copyright`]);
  const files = [["Blitsmith", `${root}/LICENSE`], ["Emscripten", "/usr/share/doc/emscripten/copyright"], ...libraries];
  const found = files.filter(([, file]) => fs.existsSync(file));
  return [
    ...found.map(([name, file]) => `==== ${name} ====\n\n${fs.readFileSync(file, "utf8")}`),
    ...[...packages].map(noticeOfPackage),
  ];
}

fs.rmSync(site, { recursive: true, force: true });
fs.cpSync(`${here}/static`, site, { recursive: true });
const plugins = [resolver(publishData())];
const worker = await bundle("program/worker.ts", { plugins });
const main = await bundle("main.ts", {
  plugins,
  splitting: true,
  define: { WORKER_ADDRESS: JSON.stringify(worker.script) },
});
const page = fs.readFileSync(`${site}/index.html`, "utf8");
fs.writeFileSync(`${site}/index.html`, page.replace("@STYLE@", main.style).replace("@SCRIPT@", main.script));
fs.writeFileSync(`${site}/notices.txt`, notices([...worker.inputs, ...main.inputs]).join("\n"));
