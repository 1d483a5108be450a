// data.costs holds [frame, work, late] for each pass of play; the rest is what --json writes.
const chart = byId("chart"), LEFT = 64, BELOW = 22, ABOVE = 10, BROKEN_DOWN = 16;
const percent = (work) => `${figure((100 * work) / data.budget)}%`;

// Where there are more frames than pixels, a column stands for the dearest of its frames.
function columns() {
  const count = Math.max(Math.min(data.costs.length, chart.clientWidth - LEFT), 1), found = [];
  data.costs.forEach(([frame, work, late], i) => {
    const column = (found[Math.floor((i * count) / data.costs.length)] ??= { frame, work, late });
    if (work > column.work) Object.assign(column, { frame, work });
    column.late ||= late;
  });
  return found;
}

function drawChart() {
  const [width, height] = [chart.clientWidth, chart.clientHeight], shown = columns();
  [chart.width, chart.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = chart.getContext("2d"), highest = Math.max(data.budget, data.work.max) * 1.05;
  const across = (i) => Math.round(LEFT + (i * (width - LEFT)) / shown.length);
  const down = (work) => ABOVE + (height - ABOVE - BELOW) * (1 - work / highest);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  shown.forEach(({ frame, work, late }, i) => {
    pen.fillStyle = colour(frame === data.work.max_frame ? "mark" : late ? "bad" : "ours");
    pen.fillRect(across(i), down(work), across(i + 1) - across(i), down(0) - down(work));
    if (frame === data.work.max_frame) pen.fillText("\u25BC", (across(i) + across(i + 1)) / 2 - 5, down(work) - 2);
    pen.fillStyle = colour("dim");
    if (i % Math.ceil(shown.length / 8) === 0) pen.fillText(`frame ${frame}`, across(i), height - 5);
  });
  for (const [work, name, shade] of [[data.work.mean, "mean", "text"], [data.budget, "budget", "bad"]]) {
    pen.fillStyle = colour(shade);
    pen.fillRect(LEFT, down(work), width, 1);
    pen.fillText(name, 0, down(work) - 2);
    pen.fillText(figure(work), 0, down(work) + 11);
  }
  chart.onmousemove = ({ offsetX }) => {
    const column = shown[Math.floor(((offsetX - LEFT) * shown.length) / (width - LEFT))];
    if (column)
      byId("pointed").textContent =
        `Frame ${column.frame}: ${figure(column.work)} ${data.unit}, ${percent(column.work)} of the budget${column.late ? "; late" : ""}.`;
  };
}

function breakDown() {
  const ran = data.symbols.filter((each) => each.worst_frame.cost).sort((a, b) => b.worst_frame.cost - a.worst_frame.cost);
  const rest = ran.splice(BROKEN_DOWN), rows = ran.map(({ name, worst_frame }) => ({ name, ...worst_frame }));
  if (rest.length) rows.push({ name: `${rest.length} more`, cost: rest.reduce((total, each) => total + each.worst_frame.cost, 0) });
  const most = Math.max(...rows.map(({ cost }) => cost));
  for (const { name, calls, cost } of rows) addRow(byId("breakdown"), cell(name, "name"), figure(calls), figure(cost), bar(cost / most));
}

const measures = [
  ["share, %", 1, (each) => (100 * each.frame.mean) / data.work.mean],
  ["a frame: mean", 1, (each) => each.frame.mean],
  ["most", 0, (each) => each.frame.max],
  ["calls", 0, (each) => each.calls],
  ["a call: least", 0, (each) => each.call?.min],
  ["mean", 0, (each) => each.call?.mean],
  ["most", 0, (each) => each.call?.max],
];

function listSymbols(order) {
  byId("symbols").replaceChildren();
  for (const symbol of [...data.symbols].sort((a, b) => (order(b) ?? 0) - (order(a) ?? 0)))
    addRow(byId("symbols"), cell(symbol.name, "name"), ...measures.map(([, places, of]) => figure(of(symbol), places)));
}

for (const [name, , of] of measures) {
  const heading = byId("headings").appendChild(document.createElement("th"));
  heading.textContent = heading.dataset.order = name;
  heading.title = "Sort by this";
  heading.onclick = () => listSymbols(of);
}
byId("summary").textContent =
  `${figure(data.passes)} frames of play on ${data.machine}, ${figure(data.late_frames)} of them late. Work in ${data.unit}: ` +
  `mean ${figure(data.work.mean)} (${percent(data.work.mean)} of the budget), most ${figure(data.work.max)} (${percent(data.work.max)}).`;
byId("worst").textContent = `The worst frame: ${data.work.max_frame}`;
byId("picture").src = `data:image/png;base64,${btoa(data.picture.replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16))))}`;
breakDown();
listSymbols((each) => each.total);
drawChart();
onresize = drawChart;
