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
    if (i % Math.ceil(shown.length / labelsUnder(width - LEFT)) === 0) pen.fillText(`frame ${frame}`, across(i), height - 5);
  });
  for (const [work, name, shade] of [[data.work.mean, "mean", "text"], [data.budget, "budget", "bad"]]) {
    pen.fillStyle = colour(shade);
    pen.fillRect(LEFT, down(work), width, 1);
    pen.fillText(name, 0, down(work) - 2);
    pen.fillText(figure(work), 0, down(work) + 11);
  }
  followChart(chart, LEFT, shown.length, (index) => {
    const { frame, work, late } = shown[index];
    byId("pointed").textContent = `Frame ${frame}: ${figure(work)} ${data.unit}, ${percent(work)} of the budget${late ? "; late" : ""}.`;
  });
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
  ["calls", 2, (each) => each.calls / data.passes],
  ["a call: least", 0, (each) => each.call?.min],
  ["mean", 0, (each) => each.call?.mean],
  ["most", 0, (each) => each.call?.max],
];

let order;

function listSymbols() {
  const found = data.symbols.filter(({ name }) => isFound(name, byId("filter").value));
  byId("symbols").replaceChildren();
  for (const symbol of found.sort((a, b) => order.sign * order.compare(a, b)))
    addRow(byId("symbols"), cell(symbol.name, "name"), ...measures.map(([, places, of]) => figure(of(symbol), places)));
  byId("callers").replaceChildren();
  for (const { name, from, total, own, calls } of data.callers.filter(({ name }) => isFound(name, byId("filter").value)))
    addRow(byId("callers"), cell(name, "name"), cell(from, "name"), figure(total / data.passes, 1), figure(own / data.passes, 1),
           figure(calls / data.passes, 2), figure(calls ? total / calls : undefined));
}

// A second press turns the order round.
function addHeading(name, compare, firstSign) {
  const heading = byId("headings").appendChild(document.createElement("th"));
  const button = heading.appendChild(document.createElement("button"));
  button.textContent = name;
  button.onclick = () => {
    order?.heading.removeAttribute("aria-sort");
    order = { heading, compare, sign: order?.heading === heading ? -order.sign : firstSign };
    heading.setAttribute("aria-sort", order.sign > 0 ? "ascending" : "descending");
    listSymbols();
  };
  return heading;
}

function describeFlame({ name, total }) {
  const share = figure((100 * total) / everything.total, 1);
  return `${name}: ${figure(total / data.passes, 1)} ${data.unit} a frame with all that it calls, ${share}% of the work.`;
}

const everything = { name: "all work", total: data.flames.reduce((sum, { total }) => sum + total, 0), children: data.flames };
showFlames(byId("flames"), [everything], describeFlame, byId("flame"));
addHeading("symbol", (a, b) => a.name.localeCompare(b.name), 1).className = "name";
for (const [name, , of] of measures) addHeading(name, (a, b) => (of(a) ?? 0) - (of(b) ?? 0), -1);
byId("filter").oninput = listSymbols;
byId("summary").textContent =
  `${figure(data.passes)} frames of play on ${data.machine}, ${figure(data.late_frames)} of them late. Work in ${data.unit}: ` +
  `mean ${figure(data.work.mean)} (${percent(data.work.mean)} of the budget), most ${figure(data.work.max)} (${percent(data.work.max)}).`;
byId("worst").textContent = `The worst frame: ${data.work.max_frame}`;
byId("picture").src = pictureAddress(data.picture);
breakDown();
byId("headings").cells[1].firstChild.click();
drawChart();
onresize = drawChart;
