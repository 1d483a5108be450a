// SVG, for a port that cannot have librsvg. resvg reduces a file to groups and absolute paths: no styles, units,
// shapes, arcs or references. This writes those as the cairo script that src/art/vector/script.c reads, so that
// all the choices about strokes are made in one place.

// ---- resvg's output, which is regular enough to be read by patterns ----

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

function attributesOf(text) {
  const decode = (value) => value.replace(/&(\w+);/g, (whole, name) => ENTITIES[name] ?? whole);
  return new Map(Array.from(text.matchAll(/([\w:-]+)="([^"]*)"/g), ([, name, value]) => [name, decode(value)]));
}

function parse(text) {
  const top = { children: [] };
  const byId = new Map();
  let open = top;
  for (const [, closes, name, rest, isEmpty] of text.matchAll(/<(\/?)([\w:]+)((?:"[^"]*"|[^">])*?)(\/?)>/g)) {
    if (closes) {
      open = open.parent;
      continue;
    }
    const node = { name, attributes: attributesOf(rest), parent: open, children: [] };
    const id = node.attributes.get("id");
    if (id && !byId.has(id)) byId.set(id, node);
    open.children.push(node);
    if (!isEmpty) open = node;
  }
  return { root: top.children[0], byId };
}

const numbersIn = (text = "") => (text.match(/-?[\d.]+(?:e-?\d+)?/g) ?? []).map(Number);
const numberAt = (node, name, otherwise) => Number(node.attributes.get(name) ?? otherwise);

// ---- Geometry. A matrix is [a, b, c, d, e, f], as in SVG ----

function apply([a, b, c, d, e, f], [x, y]) {
  return [a * x + c * y + e, b * x + d * y + f];
}

function multiply(outer, [a, b, c, d, e, f]) {
  const linear = [...outer.slice(0, 4), 0, 0];
  return [...apply(linear, [a, b]), ...apply(linear, [c, d]), ...apply(outer, [e, f])];
}

function within(node, matrix) {
  const transform = node.attributes.get("transform");
  return transform ? multiply(matrix, numbersIn(transform)) : matrix;
}

// A path as steps of cairo's, each a word and its points.
function stepsOf(path) {
  const steps = [];
  let [pen, start] = [
    [0, 0],
    [0, 0],
  ];
  for (const [, letter, rest] of path.attributes.get("d").matchAll(/([MLQCZ])([^MLQCZ]*)/g)) {
    const numbers = numbersIn(rest);
    let points = Array.from({ length: numbers.length / 2 }, (_, i) => numbers.slice(2 * i, 2 * i + 2));
    if (letter === "Q") {
      const [control, end] = points;
      const towardControl = (from) => from.map((value, i) => value + (2 / 3) * (control[i] - value));
      points = [towardControl(pen), towardControl(end), end];
    }
    steps.push({ word: { M: "m", L: "l", Q: "c", C: "c", Z: "h" }[letter], points });
    if (letter === "M") start = points[0];
    pen = points.at(-1) ?? start;
  }
  return steps;
}

// cairo keeps 256ths of a unit.
const fixed = (value) => (Math.round(value * 256) / 256).toFixed(8);
const spell = (numbers) => numbers.map((value) => value.toFixed(8)).join(" ");

function pathWords(path, matrix) {
  const place = (point) => apply(matrix, point).map(fixed).join(" ");
  return stepsOf(path)
    .map(({ word, points }) => [...points.map(place), word].join(" "))
    .join(" ");
}

function* pathsIn(node, matrix) {
  if (node.name === "defs") return;
  if (node.name === "path") yield [node, matrix];
  for (const child of node.children) yield* pathsIn(child, within(child, matrix));
}

// Points along a path, close enough together to find its bounds.
function* samplesOf(path) {
  const SAMPLES = 256;
  let [pen, start] = [];
  for (const { word, points } of stepsOf(path)) {
    for (let i = 1; word === "c" && i < SAMPLES; i++) {
      const [t, u] = [i / SAMPLES, 1 - i / SAMPLES];
      const weights = [u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t];
      yield [0, 1].map((axis) => [pen, ...points].reduce((sum, point, n) => sum + weights[n] * point[axis], 0));
    }
    if (word === "m") start = points[0];
    pen = points.at(-1) ?? start;
    yield pen;
  }
}

// The matrix that stretches a unit square over what a group holds.
function boundsOf(group) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [path, matrix] of pathsIn(group, [1, 0, 0, 1, 0, 0])) {
    for (const point of samplesOf(path)) {
      const [x, y] = apply(matrix, point);
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    }
  }
  return left > right ? [0, 0, 0, 0, 0, 0] : [right - left, 0, 0, bottom - top, left, top];
}

// ---- The script ----

class ScriptWriter {
  constructor(byId, only) {
    this.byId = byId;
    this.only = only; // the one element to draw, or undefined for all
    this.lines = [];
  }

  referenced(value = "") {
    return this.byId.get(/^url\(#(.*)\)$/.exec(value)?.[1]);
  }

  // Sets the colour of a "fill" or a "stroke", and says whether there is any.
  paint(path, kind) {
    const value = path.attributes.get(kind) ?? "none";
    const opacity = numberAt(path, `${kind}-opacity`, 1);
    const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);
    if (value.startsWith("#")) {
      this.lines.push(`${spell([...channels(value), opacity])} rgba set-source`);
      return true;
    }
    const stops = this.referenced(value)?.children.filter((child) => child.name === "stop") ?? [];
    for (const stop of stops) {
      const alpha = opacity * numberAt(stop, "stop-opacity", 1);
      this.lines.push(`0 ${spell([...channels(stop.attributes.get("stop-color")), alpha])} add-color-stop`);
    }
    this.lines.push("set-source");
    return stops.length > 0;
  }

  path(path, matrix) {
    if (["hidden", "collapse"].includes(path.attributes.get("visibility"))) return;
    this.lines.push(`n ${pathWords(path, matrix)}`);
    if (this.paint(path, "fill")) this.lines.push("fill+");
    if (!this.paint(path, "stroke")) return;
    const dashes = numbersIn(path.attributes.get("stroke-dasharray"));
    this.lines.push(
      `[${spell(matrix)}] set-matrix`,
      `[${spell(dashes)}] ${spell([numberAt(path, "stroke-dashoffset", 0)])} set-dash`,
      `//LINE_CAP_${(path.attributes.get("stroke-linecap") ?? "butt").toUpperCase()} set-line-cap`,
      "stroke+",
    );
  }

  clip(group, matrix) {
    // A clip path may be clipped in its turn. resvg has broken any cycle.
    for (let owner = group, clip; (clip = this.referenced(owner.attributes.get("clip-path"))); owner = clip) {
      let inner = within(clip, matrix);
      if (clip.attributes.get("clipPathUnits") === "objectBoundingBox") inner = multiply(inner, boundsOf(group));
      const paths = Array.from(pathsIn(clip, inner));
      const evenOdd = paths.at(-1)?.[0].attributes.get("clip-rule") === "evenodd";
      const outlines = paths.map(([path, placed]) => pathWords(path, placed));
      this.lines.push(`${evenOdd ? "//EVEN_ODD" : "//WINDING"} set-fill-rule n ${outlines.join(" ")} clip+`);
    }
  }

  // What is clipped or faded is drawn on a surface of its own, which is then shown.
  group(group, matrix, wanted) {
    const opacity = numberAt(group, "opacity", 1);
    const apart = opacity < 1 || group.attributes.has("clip-path");
    if (apart) this.lines.push("context");
    this.clip(group, matrix);
    for (const child of group.children) this.node(child, matrix, wanted);
    if (apart) this.lines.push(`pop ${spell([opacity])} a mask`);
  }

  leadsToOnly(node) {
    let inner = this.only;
    while (inner && inner !== node) inner = inner.parent;
    return inner === node;
  }

  node(node, outer, inWanted) {
    const wanted = inWanted || node === this.only;
    if (node.name === "g" && (wanted || this.leadsToOnly(node))) this.group(node, within(node, outer), wanted);
    if (node.name === "path" && wanted) this.path(node, within(node, outer));
  }
}

// ---- What ports/wasm/svg.c calls ----

// The turn on the outermost element is for librsvg, and is made here after the viewBox instead.
// resvg knows no "!important", and needs none: the last declaration of a style wins.
function forResvg(text) {
  const withoutTurn = (tag) => tag.replace(/ transform="[^"]*"/, "");
  const withNamespace = (tag) => (/ xmlns[=]/.test(tag) ? tag : `${tag} xmlns="http://www.w3.org/2000/svg"`);
  return text.replace(/^[^>]*/, (tag) => withNamespace(withoutTurn(tag))).replace(/\s*!important/g, "");
}

// `Resvg` is that package's class, ready for use.
export function svgFunctions(Resvg) {
  const documents = new Map();
  let count = 0;
  return {
    openSvg(bytes) {
      const text = forResvg(new TextDecoder().decode(bytes.slice()));
      const reduced = new Resvg(text, { font: { loadSystemFonts: false } });
      const document = parse(reduced.toString());
      reduced.free();
      const given = attributesOf(/^[^>]*/.exec(text)[0]);
      const isAbsolute = (name) => /^[^%]+$/.test(given.get(name) ?? "");
      const hasSize = given.has("viewBox") || (isAbsolute("width") && isAbsolute("height"));
      const [left, top, width, height] = hasSize ? numbersIn(document.root.attributes.get("viewBox")) : [0, 0, 0, 0];
      document.page = { number: ++count, left, top, width, height };
      documents.set(count, document);
      return document.page;
    },

    measureSvg(number) {
      const [width, , , height, left, top] = boundsOf(documents.get(number).root);
      return { left, top, width, height };
    },

    drawSvg(number, id, { size, cos, sin }) {
      const { root, byId, page } = documents.get(number);
      if (id !== null && !byId.has(id)) return ""; // resvg drops what shows nothing
      const scale = size / Math.max(page.width, page.height);
      const device = multiply([cos, sin, -sin, cos, 0, 0], [scale, 0, 0, scale, -page.left * scale, -page.top * scale]);
      const writer = new ScriptWriter(byId, byId.get(id));
      for (const child of root.children) writer.node(child, device, id === null);
      return ["context", ...writer.lines, ""].join("\n");
    },

    closeSvg(number) {
      documents.delete(number);
    },
  };
}
