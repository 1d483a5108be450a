// A routine has `steps` (places in data.texts), their `costs`, and `marks`: [kind, step, x, y, x2, y2, rgb].
const [PAINTED, STROKED, MOVED, ZEROED] = [0, 1, 2, 3];
const LISTED = 31, THUMBNAIL = 36, LARGEST = 520, REACH = 8;
const slider = byId("slider"), picture = byId("picture");
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const isBeam = (routine) => routine.marks.some(([kind]) => kind !== PAINTED);
let chosen, view, player, pointedStep;

// A beam's view takes in its dark moves too, which may leave the picture.
function viewOf(routine, size) {
  let [left, top, width, height] = routine.box, [right, bottom] = [left + width, top + height];
  const beam = isBeam(routine);
  for (const [, , x, y, x2, y2] of beam ? routine.marks : []) {
    [left, right] = [Math.min(left, x, x2), Math.max(right, x, x2)];
    [top, bottom] = [Math.min(top, y, y2), Math.max(bottom, y, y2)];
  }
  const longer = Math.max(right - left, bottom - top, 1), margin = beam ? longer / 25 : 0;
  const fit = size / (longer + 2 * margin);
  return { beam, left: left - margin, top: top - margin, width: right - left + 2 * margin, height: bottom - top + 2 * margin,
           scale: beam || (size === THUMBNAIL && fit < 1) ? fit : Math.min(Math.max(Math.floor(fit), 1), 40) };
}

function drawBackdrop(pen, { beam, scale }) {
  const { width, height } = pen.canvas, square = scale >= 8 ? scale / 2 : 8;
  pen.fillStyle = beam ? "#000" : "#3a3f4d";
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = "#474d5e";
  for (let y = 0; !beam && y * square < height; y++)
    for (let x = y % 2; x * square < width; x += 2) pen.fillRect(x * square, y * square, square, square);
}

function drawMark(pen, { left, top, scale }, [kind, , x, y, x2, y2, rgb], isLatest) {
  const [ax, ay, bx, by] = [x - left, y - top, x2 - left, y2 - top].map((each) => each * scale);
  const own = `#${rgb.toString(16).padStart(6, "0")}`;
  pen.strokeStyle = isLatest ? colour("mark") : [own, own, "#3f83b5", "#b5524a"][kind];
  pen.lineWidth = isLatest ? 2.5 : kind === STROKED && pen.canvas === picture ? 1.8 : 1;
  pen.setLineDash(kind === MOVED ? [5, 4] : kind === ZEROED ? [1, 5] : []);
  pen.lineCap = "round";
  pen.beginPath();
  if (kind === PAINTED) {
    pen.rect(ax, ay, bx - ax + scale, by - ay + scale);
    pen.fillStyle = own;
    pen.fill();
  } else {
    pen.moveTo(ax, ay);
    pen.lineTo(bx + 0.01, by); // so that a dot shows
  }
  if (kind !== PAINTED || isLatest) pen.stroke();
}

const isShown = ([kind], dark) => dark || kind <= STROKED;

function draw(canvas, routine, where, steps, dark) {
  canvas.width = Math.max(Math.ceil(where.width * where.scale), 1);
  canvas.height = Math.max(Math.ceil(where.height * where.scale), 1);
  const pen = canvas.getContext("2d");
  drawBackdrop(pen, where);
  for (const mark of routine.marks) if (mark[1] < steps && isShown(mark, dark)) drawMark(pen, where, mark, false);
  return pen;
}

function list(current) {
  const count = chosen.steps.length, first = Math.max(Math.min(current - (LISTED >> 1), count - LISTED), 0);
  byId("listing").replaceChildren();
  for (let step = first; step < Math.min(first + LISTED, count); step++) {
    const row = addRow(byId("listing"), step + 1, cell(data.texts[chosen.steps[step]], "name"), chosen.costs[step]);
    row.className = step === current ? "chosen" : step > current ? "ahead" : "";
    row.onclick = () => show(step + 1);
  }
}

// Draws what the first `steps` instructions did, and points out the work of one.
function show(steps, current = steps - 1) {
  slider.value = steps = Math.max(Math.min(steps, chosen.steps.length), 0);
  pointedStep = current = Math.min(current, steps - 1);
  const dark = byId("dark").checked, pen = draw(picture, chosen, view, steps, dark);
  for (const mark of chosen.marks) if (mark[1] === current && isShown(mark, dark)) drawMark(pen, view, mark, true);
  list(current);
  byId("status").textContent =
    current < 0 ? "Nothing has run yet."
                : `Step ${figure(current + 1)} of ${figure(chosen.steps.length)}: ${data.texts[chosen.steps[current]]}. ` +
                  `${figure(sum(chosen.costs.slice(0, current + 1)))} ${data.unit} so far.`;
}

// In the canvas's pixels.
function distance([kind, , x, y, x2, y2], px, py) {
  if (kind === PAINTED) return px >= x && px < x2 + 1 && py >= y && py < y2 + 1 ? 0 : Infinity;
  const [dx, dy] = [x2 - x, y2 - y];
  const along = Math.max(Math.min(((px - x) * dx + (py - y) * dy) / (dx * dx + dy * dy || 1), 1), 0);
  return Math.hypot(x + along * dx - px, y + along * dy - py) * view.scale;
}

// The beam rests at a stroke's ends, and dark moves leave from there. A click nearby means the stroke itself.
function handicap([kind, , x, y, x2, y2]) {
  if (kind === STROKED) return Math.hypot(x2 - x, y2 - y) * view.scale < REACH / 2 ? REACH / 2 : 0;
  return kind === PAINTED ? 0 : 2 * REACH;
}

picture.onclick = (event) => {
  const box = picture.getBoundingClientRect(), zoom = picture.width / box.width / view.scale;
  const x = view.left + (event.clientX - box.left) * zoom, y = view.top + (event.clientY - box.top) * zoom;
  let nearest = Infinity, step;
  for (const mark of chosen.marks) {
    const far = mark[1] < slider.valueAsNumber && isShown(mark, byId("dark").checked) ? distance(mark, x, y) : Infinity;
    if (far <= REACH && far + handicap(mark) <= nearest) [nearest, step] = [far + handicap(mark), mark[1]];
  }
  if (step === undefined) byId("status").textContent = "Nothing was drawn there.";
  else show(slider.valueAsNumber, step);
};

function stop() {
  clearInterval(player);
  player = undefined;
  byId("play").textContent = "Play";
}

byId("play").onclick = () => {
  if (player) return stop();
  if (slider.value === slider.max) show(0);
  byId("play").textContent = "Stop";
  player = setInterval(() => {
    show(slider.valueAsNumber + Math.ceil(chosen.steps.length / 200));
    if (slider.value === slider.max) stop();
  }, 40);
};

function choose(routine) {
  stop();
  chosen?.row.classList.remove("chosen");
  chosen = routine;
  routine.row.classList.add("chosen");
  view = viewOf(routine, LARGEST);
  byId("name").textContent = `${routine.name}, from ${routine.source}` +
    (routine.memory ? `, in ${routine.memory.toUpperCase()}` : "") + (routine.approximate ? " (approximate cycles)" : "");
  byId("beam").hidden = !view.beam;
  const costs = [[data.plain_method, routine.plain, "dim"], ["this routine", routine.cost, "ours"], ["the floor", routine.floor, "good"]];
  const most = Math.max(...costs.map(([, cost]) => cost));
  byId("costs").replaceChildren();
  for (const [name, cost, shade] of costs)
    if (cost) addRow(byId("costs"), name, figure(cost), bar(cost / most, shade)).firstChild.style.whiteSpace = "normal";
  slider.max = routine.steps.length;
  show(routine.steps.length);
}

// There may be thousands of routines, so a small picture is drawn when it comes into sight.
const sight = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    draw(target, target.routine, viewOf(target.routine, THUMBNAIL), Infinity, false);
    sight.unobserve(target);
  }
});

for (const routine of data.routines) {
  const thumbnail = Object.assign(document.createElement("canvas"), { width: THUMBNAIL, height: THUMBNAIL, routine });
  routine.cost = sum(routine.costs);
  routine.row = addRow(byId("routines"), thumbnail, cell(routine.name, "name"),
                       (routine.approximate ? "~" : "") + figure(routine.cost), figure(routine.bytes),
                       routine.gain ? `${figure(routine.gain, 1)}x` : "");
  routine.row.onclick = () => choose(routine);
  sight.observe(thumbnail);
}
byId("filter").oninput = ({ target }) =>
  data.routines.forEach(({ row, name }) => (row.hidden = !isFound(name, target.value)));
slider.oninput = byId("dark").onchange = () => show(slider.valueAsNumber);
byId("listing").onwheel = (event) => {
  event.preventDefault();
  show(slider.valueAsNumber + Math.sign(event.deltaY));
};
byId("listing").onkeydown = (event) => {
  const step = indexAfterKey(event, pointedStep, chosen.steps.length);
  if (step !== undefined) show(step + 1);
};
picture.onkeydown = (event) => {
  const drawing = [...new Set(chosen.marks.filter(([kind]) => kind <= STROKED).map(([, step]) => step))];
  const step = drawing[indexAfterKey(event, drawing.findLastIndex((each) => each <= pointedStep), drawing.length)];
  if (step !== undefined) show(chosen.steps.length, step);
};
chooseByKeys(byId("routines"));
byId("unit").textContent = data.unit;
byId("summary").textContent =
  `${data.machine}. ${figure(data.routines.length)} proved, in ${figure(data.bytes)} bytes. ` +
  "Move the slider to step through a routine, or click its picture to find the instruction that drew there.";
choose(data.routines[0]);
