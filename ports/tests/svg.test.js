// resvg and librsvg give the same strokes. A group's table lists them, to the nearest of the beam's units.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { folderWith, linux, native } from "./support.js";

const drawings = {
  "shapes and transforms": `<g transform="translate(5 3) rotate(10) scale(1.2 .9)"><rect x="20" y="25" width="30" height="20"/>
    <polyline points="20,60 40,70 60,55"/><line x1="70" y1="30" x2="90" y2="50" stroke="#808080"/></g>`,
  "references and styles": `<style>.dim { stroke: #606060 }</style><defs><path id="v" d="m0 0l5 9l5-9z"/></defs>
    <use href="#v" x="20" y="30" class="dim"/><use href="#v" transform="translate(60 40) scale(2)" opacity=".5"/>`,
  dashes: `<path d="M20 30H90V70" stroke-dasharray="6 4" stroke-dashoffset="2" transform="scale(1.1)"/>`,
  "a clip": `<clipPath id="c"><rect x="30" y="30" width="40" height="30"/></clipPath>
    <g clip-path="url(#c)"><path d="M10 20L100 80M10 50H100"/></g>`,
  "a clip with a hole": `<clipPath id="c"><path d="M20 25L100 30L60 80zM45 35H75L60 60z" clip-rule="evenodd"/></clipPath>
    <path clip-path="url(#c)" d="M10 45H110"/>`,
  "no size": `<path d="M20 30L50 60L90 10"/>`,
  "hidden parts": `<path d="M20 30H50" visibility="hidden"/><path d="M20 40H50" display="none"/><path d="M20 50H50"/>`,
  "a gradient": `<linearGradient id="g"><stop stop-color="#333"/><stop offset="1" stop-color="#aaa"/></linearGradient>
    <path d="M20 30L50 60" stroke="url(#g)"/>`,
};

// The code itself may differ, since the search breaks ties by the last digit of a coordinate.
function strokesOf(source) {
  const tables = source.slice(source.indexOf("\na_shown\n"));
  const numbers = Array.from(tables.matchAll(/fcb +(.*)/g)).flatMap(([, row]) => row.split(",").map(Number));
  const brightnesses = new Set(Array.from(source.matchAll(/#\$05([0-9A-F]{2})/g), ([, level]) => level));
  return { numbers, brightnesses };
}

for (const [name, contents] of Object.entries(drawings)) {
  test(name, () => {
    const folder = folderWith();
    fs.writeFileSync(
      `${folder}/a.svg`,
      `<svg xmlns="http://www.w3.org/2000/svg" ${name === "no size" ? "" : 'viewBox="10 20 100 64"'} fill="none" stroke="white">
         <g id="shown">${contents}</g><g id="secret" style="display:none"><path d="M15 25L25 35"/></g></svg>`,
    );
    const words = "compile -t vectrex a.svg --size 200 --effort 0 --table shown,secret -o -";
    const [ours, theirs] = [linux, native].map((program) => strokesOf(String(program.run(folder, words))));
    assert.deepEqual(ours.brightnesses, theirs.brightnesses);
    assert.equal(ours.numbers.length, theirs.numbers.length);
    assert.ok(ours.numbers.length >= 10);
    ours.numbers.forEach((number, i) => assert.ok(Math.abs(number - theirs.numbers[i]) <= 1, `${ours.numbers}`));
  });
}
