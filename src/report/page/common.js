"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);
const figure = (value, places = 0) =>
  value === undefined ? "" : value.toLocaleString("en", { minimumFractionDigits: places, maximumFractionDigits: places });

function cell(content, className = "") {
  const made = document.createElement("td");
  made.className = className;
  made.append(content);
  return made;
}

function bar(fraction, name = "ours") {
  const made = document.createElement("div");
  made.style.width = `${100 * fraction}%`;
  made.style.background = colour(name);
  return cell(made, "bar");
}

function addRow(table, ...cells) {
  const row = table.appendChild(document.createElement("tr"));
  row.append(...cells.map((each) => (each instanceof HTMLTableCellElement ? each : cell(each))));
  return row;
}

// The rows of a table's body as a list to choose from: one stop for Tab, and the arrows, Home and End within it.
function chooseByKeys(body) {
  body.tabIndex = 0;
  body.onkeydown = (event) => {
    const rows = [...body.rows].filter((row) => !row.hidden), at = rows.indexOf(body.querySelector(".chosen"));
    const to = indexAfterKey(event, at, rows.length);
    rows[to]?.click();
    rows[to]?.scrollIntoView({ block: "nearest" });
  };
}

// Where a key moves among `count` things; undefined for a key that does not.
function indexAfterKey(event, at, count) {
  const stride = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1, PageUp: -10, PageDown: 10, Home: -count, End: count }[event.key];
  if (stride === undefined || event.altKey) return undefined;
  event.preventDefault();
  return Math.max(Math.min(at + stride, count - 1), 0);
}

// Has `pointAt` called with one of a chart's `count` columns, which start `left` pixels in, by pointer or by key.
function followChart(canvas, left, count, pointAt) {
  let at = -1;
  const moveTo = (index) => index >= 0 && index < count && pointAt((at = index));
  canvas.tabIndex = 0;
  canvas.onmousemove = ({ offsetX }) => moveTo(Math.floor(((offsetX - left) * count) / (canvas.clientWidth - left)));
  canvas.onkeydown = (event) => moveTo(indexAfterKey(event, at, count));
}

// So many labels fit under a chart.
const labelsUnder = (width) => Math.max(Math.min(Math.floor(width / 110), 8), 1);
const isFound = (name, search) => name.toLowerCase().includes(search.trim().toLowerCase());
const pictureAddress = (digits) => `data:image/png;base64,${btoa(digits.replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16))))}`;

document.title = `${data.title} - Blitsmith`;
byId("title").textContent = data.title;
