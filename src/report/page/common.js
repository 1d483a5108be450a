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

document.title = `${data.title} - Blitsmith`;
byId("title").textContent = data.title;
