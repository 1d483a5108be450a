// Added to a report by test_report.c. It uses the page as a reader would, and prints what it saw as JSON.
const seen = {
  title: byId("title").textContent,
  fetched: document.querySelectorAll("link, [src]:not([src^='data:'])").length,
};

const press = (element, key) => element.dispatchEvent(new KeyboardEvent("keydown", { key }));

function probeArt() {
  const slide = (steps) => {
    slider.value = steps;
    slider.dispatchEvent(new Event("input"));
    return picture.toDataURL();
  };
  const click = (x, y) => {
    const box = picture.getBoundingClientRect(), zoom = (view.scale * box.width) / picture.width;
    const place = { clientX: box.left + (x - view.left) * zoom, clientY: box.top + (y - view.top) * zoom };
    picture.dispatchEvent(new MouseEvent("click", place));
    return document.querySelector("#listing .chosen").cells;
  };
  const shade = (x, y) => {
    const at = [(x - view.left) * view.scale, (y - view.top) * view.scale];
    const [red, green, blue] = picture.getContext("2d").getImageData(...at, 1, 1).data;
    return (red << 16) | (green << 8) | blue;
  };
  const steps = chosen.steps.length, [left, top, width, height] = chosen.box;
  seen.rows = byId("routines").rows.length;
  seen.cost = Number(byId("costs").rows[1].cells[1].textContent.replaceAll(",", ""));
  seen.stages = new Set([0, steps >> 1, steps].map(slide)).size;
  seen.beam = view.beam;
  if (view.beam) {
    const lit = picture.toDataURL();
    byId("dark").click();
    seen.hasDarkMoves = lit !== picture.toDataURL();
  } else {
    seen.pixels = Array.from({ length: width * height }, (_, i) => shade(left + (i % width) + 0.5, top + Math.floor(i / width) + 0.5));
  }
  // The clicked instruction must be one whose step changes the picture at that place.
  const [, , x, y, x2, y2] = chosen.marks.findLast(([kind]) => kind <= STROKED);
  const place = view.beam ? [(x + x2) / 2, (y + y2) / 2] : [x + 0.5, y + 0.5];
  const [step, instruction] = [...click(...place)].map((each) => each.textContent);
  seen.instruction = instruction;
  const [before, after] = [step - 1, step].map((count) => (draw(picture, chosen, view, count, false), shade(...place)));
  seen.clickedStepDrew = before !== after;

  // A click on a stroke's tip names an instruction that draws some length of a stroke.
  slide(steps);
  const strokes = chosen.marks.filter(([kind, , ax, ay, bx, by]) => kind === STROKED && Math.hypot(bx - ax, by - ay) * view.scale > 8);
  const isDrawing = (clicked) => strokes.some(([, each]) => each === clicked[0].textContent - 1);
  seen.idleTips = strokes.filter(([, , , , bx, by]) => !isDrawing(click(bx, by))).length;

  const first = chosen;
  byId("routines").focus();
  seen.focusChose = chosen !== first || byId("routines").querySelector("[tabindex]") !== null;
  press(byId("routines"), "End");
  seen.endChoseLast = chosen === data.routines.at(-1);
  press(byId("listing"), "Home");
  press(byId("listing"), "ArrowDown");
  seen.keyedStep = slider.valueAsNumber;
  const list = byId("routines").closest(".scrolls");
  seen.cutOff = list.scrollWidth - list.clientWidth;
}

function probeRun() {
  chart.dispatchEvent(new MouseEvent("mousemove", { clientX: chart.getBoundingClientRect().right - 2 }));
  seen.pointed = byId("pointed").textContent;
  seen.worst = byId("worst").textContent;
  seen.pictureWidth = byId("picture").naturalWidth;
  seen.breakdown = [...byId("breakdown").rows].reduce((total, row) => total + Number(row.cells[2].textContent.replaceAll(",", "")), 0);
  byId("headings").cells[4].firstChild.click();
  seen.mostCalled = byId("symbols").rows[0].cells[0].textContent;
  seen.callsAFrame = Number(byId("symbols").rows[0].cells[4].textContent);
  seen.sorted = [...document.querySelectorAll("[aria-sort]")].map((each) => `${each.textContent} ${each.ariaSort}`).join();
  byId("filter").value = seen.mostCalled.toUpperCase();
  byId("filter").dispatchEvent(new Event("input"));
  seen.found = byId("symbols").rows.length;
  press(chart, "Home");
  seen.keyed = byId("pointed").textContent;
  const narrow = [...byId("flames").querySelectorAll("button")].at(-1);
  seen.flameBefore = narrow.offsetWidth / byId("flames").clientWidth;
  narrow.click();
  seen.flameAfter = document.activeElement.offsetWidth / byId("flames").clientWidth;
  const dots = chart.getContext("2d").getImageData(0, chart.height - 30, chart.width, 1).data;
  seen.chartFilled = dots.filter((value, i) => i % 4 === 3 && value).length / chart.width;
}

function probeMap() {
  const redness = (column) => heat.getContext("2d").getImageData(column, 0, 1, 1).data[3];
  seen.plain = redness(0);
  seen.striped = redness(10);
  seen.pictureWidth = byId("map").naturalWidth;
  seen.framed = byId("view").offsetLeft / zoom;
  chart.dispatchEvent(new MouseEvent("mousemove", { clientX: chart.getBoundingClientRect().right - 2 }));
  seen.pointed = byId("pointed").textContent;
  byId("scrolls").rows[1].click();
  seen.second = byId("name").textContent;
}

onload = () => {
  try {
    (data.maps ? probeMap : data.routines ? probeArt : probeRun)();
    document.body.style.width = "390px";
    seen.overflow = document.body.scrollWidth - document.body.clientWidth;
  } catch (error) {
    seen.error = String(error);
  }
  const printed = JSON.stringify(seen).replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
  document.body.textContent = `\nSEEN ${printed}\n`;
};
