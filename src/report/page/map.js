// Each of data.maps is as --json has it, with its picture. Each scroll also has `changed`, the pixels to write
// at each place, and `costs`, [x, y, time] for each step that was timed: first those of the pan.
const chart = byId("chart"), heat = byId("heat"), LEFT = 72, BELOW = 22, ABOVE = 10;
let level, scrolling, zoom;

function size(element, [width, height]) {
  Object.assign(element.style, { width: `${width * zoom}px`, height: `${height * zoom}px` });
}

function showStep([x, y, time]) {
  const pane = byId("pane");
  Object.assign(byId("view").style, { left: `${x * zoom}px`, top: `${y * zoom}px` });
  pane.scrollTo((x + level.view[0] / 2) * zoom - pane.clientWidth / 2, (y + level.view[1] / 2) * zoom - pane.clientHeight / 2);
  byId("pointed").textContent = `The step to ${x},${y}, framed above, took ${figure(time)} ${level.unit}. Point at the chart for another.`;
}

// The canvas has one pixel for each place.
function drawHeat() {
  [heat.width, heat.height] = level.grid;
  size(heat, level.grid.map((count, axis) => count * level.cell[axis]));
  const pen = heat.getContext("2d"), dots = pen.createImageData(...level.grid), whole = level.cell[0] * level.cell[1];
  scrolling?.changed.forEach((pixels, place) => dots.data.set([255, 32, 16, (210 * pixels) / whole], 4 * place));
  pen.putImageData(dots, 0, 0);
  heat.onmousemove = ({ offsetX, offsetY }) => {
    const [column, row] = [offsetX, offsetY].map((at, axis) => Math.floor(at / zoom / level.cell[axis]));
    const pixels = scrolling?.changed[row * level.grid[0] + column];
    if (pixels !== undefined) byId("place").textContent = `Column ${column}, row ${row}: ${pixels} of ${whole} pixels.`;
  };
}

function drawChart() {
  const steps = scrolling?.costs.slice(0, scrolling.steps) ?? [];
  byId("pan").hidden = !steps.length;
  if (!steps.length) return;
  const [width, height] = [chart.clientWidth, chart.clientHeight];
  [chart.width, chart.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = chart.getContext("2d");
  const across = (i) => Math.round(LEFT + (i * (width - LEFT)) / steps.length);
  const down = (time) => ABOVE + (height - ABOVE - BELOW) * (1 - time / (1.05 * scrolling.worst));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  steps.forEach(([x, y, time], i) => {
    pen.fillStyle = colour(time === scrolling.worst ? "mark" : "ours");
    pen.fillRect(across(i), down(time), across(i + 1) - across(i), down(0) - down(time));
    pen.fillStyle = colour("dim");
    if (i % Math.ceil(steps.length / labelsUnder(width - LEFT)) === 0) pen.fillText(`${x},${y}`, across(i), height - 5);
  });
  pen.fillStyle = colour("text");
  pen.fillRect(LEFT, down(scrolling.mean), width, 1);
  pen.fillText("mean", 0, down(scrolling.mean) - 2);
  pen.fillText(figure(scrolling.mean), 0, down(scrolling.mean) + 11);
  followChart(chart, LEFT, steps.length, (index) => showStep(steps[index]));
}

function choose(row, chosenLevel, chosenScroll) {
  [level, scrolling] = [chosenLevel, chosenScroll];
  for (const each of byId("scrolls").rows) each.classList.toggle("chosen", each === row);
  zoom = Math.max(1, Math.min(4, Math.floor(byId("pane").clientWidth / level.size[0])));
  byId("name").textContent = scrolling?.name ?? level.name;
  byId("facts").textContent =
    `${level.size.join(" x ")} pixels, seen through a view of ${level.view.join(" x ")}. ` +
    `${figure(level.cells)} different cells of ${level.cell.join(" x ")}, and ${figure(level.patches)} patches.`;
  byId("map").src = pictureAddress(level.picture);
  size(byId("map"), level.size);
  size(byId("view"), level.view);
  drawHeat();
  drawChart();
  showStep(scrolling ? [...scrolling.worst_at, scrolling.worst] : [0, 0, 0]);
}

for (const map of data.maps)
  for (const each of map.scrolls.length ? map.scrolls : [undefined]) {
    const row = addRow(byId("scrolls"), cell(each?.name ?? map.name, "name"), figure(each?.mean), figure(each?.worst),
      each?.worst_at.join(",") ?? "", figure(map.draw), bar(Math.min(1, (each?.mean ?? map.draw) / map.draw)));
    row.onclick = () => choose(row, map, each);
  }
byId("summary").textContent = `${data.machine}: ${figure(data.bytes)} bytes. Times are in ${data.maps[0].unit}, as the machine counted them.`;
byId("tint").onchange = () => (heat.style.opacity = +byId("tint").checked);
chooseByKeys(byId("scrolls"));
byId("scrolls").rows[0].click();
onresize = drawChart;
