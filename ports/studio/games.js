// What the Play view needs of each built game, taken from its manifest and its README.
import { execFileSync } from "node:child_process";
import fs from "node:fs";

const IMAGE_EXTENSIONS = [".po", ".vec", ".gba", ".S68"];
const POSTER_FRAME = 200; // by which the title is up

const plain = (markdown) =>
  markdown
    .replace(/\[(.*?)\]\(.*?\)/g, "$1")
    .replace(/[`*]/g, "")
    .replace(/\s+/g, " ")
    .trim();

function readReadme(path) {
  const text = fs.readFileSync(path, "utf8");
  const [title, summary] = text.split("\n\n");
  const table = /^## Controls\n[^|]*((?:\|.*\n)+)/m.exec(text)?.[1] ?? "";
  const rows = table.split("\n").filter((line) => /[^-| :]/.test(line));
  const controls = rows.map((row) => row.split("|").slice(1, -1).map(plain));
  return { title: title.replace("# ", ""), summary: plain(summary), controls };
}

// A game whose cross compiler is missing was not built, and is left out.
export function readGames(root, built) {
  return fs.readdirSync(`${root}/games`).flatMap((name) => {
    const [source, folder] = [`${root}/games/${name}`, `${built}/games/${name}`];
    const image = IMAGE_EXTENSIONS.map((extension) => name + extension).find((file) =>
      fs.existsSync(`${folder}/${file}`),
    );
    if (!image) return [];
    const manifest = fs.readFileSync(`${source}/blitsmith.ini`, "utf8");
    const options = /^\[run\]\n((?:\w.*\n)*)/m.exec(manifest)?.[1] ?? "";
    const words = [...options.matchAll(/^(\S+) = (\S+)/gm)].flatMap(([, key, value]) => [`--${key}`, value]);
    const target = /^target = (\w+)/m.exec(manifest)[1];

    const isNeeded = (file) =>
      file === image || file === `${name}.sym` || file === `${name}.elf` || /\.(wav|bmp)$/.test(file);
    const files = Object.fromEntries(
      fs
        .readdirSync(folder)
        .filter(isNeeded)
        .map((file) => [file, `${folder}/${file}`]),
    );
    const run = ["run", `${folder}/${image}`, "--headless", "--read-only", "--frames", String(POSTER_FRAME)];
    const poster = execFileSync(`${built}/blitsmith`, [...run, "--screenshot", "-"], { stdio: "pipe" });
    return [{ facts: { name, target, image, words, ...readReadme(`${source}/README.md`) }, files, poster }];
  });
}
