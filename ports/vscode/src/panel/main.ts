// The page in the screen's panel. It shares the studio's screen, input and sound.
import { element } from "../../../studio/src/dom";
import { Screen } from "../../../studio/src/screen/screen";
import { Sound } from "../../../studio/src/screen/sound";
import type { Frame, FromPanel, Held, ToPanel } from "../protocol";
import "./style.css";

declare function acquireVsCodeApi(): { postMessage(message: FromPanel): void };

const STOPPED_PAUSE = 100; // milliseconds between questions, while nothing moves

const editor = acquireVsCodeApi();
const screen = new Screen();
const sound = new Sound();
const note = element("p");
const keyChanges: Held[] = [];
let state: "moving" | "stopped" | "ended" = "ended";
let isAboutToAsk = false;

function askSoon(): void {
  if (isAboutToAsk) return;
  isAboutToAsk = true;
  const ask = () => {
    isAboutToAsk = false;
    const inputs = [...keyChanges.splice(0), screen.input.read()];
    editor.postMessage({ controls: { inputs, queued: sound.queued() } });
  };
  if (state === "moving") requestAnimationFrame(ask);
  else setTimeout(ask, STOPPED_PAUSE);
}

function noteFor(frames: number): string {
  if (state === "stopped") return `Stopped in frame ${frames}. Double-click a pixel to go back to what drew it.`;
  if (frames === 0) return "Starting.";
  const hasKeys = document.hasFocus() && document.activeElement === screen.canvas;
  return hasKeys ? "Running. Keys go to the program." : "Running. Click the screen to play.";
}

function show({ picture, sound: pieces, frames, isMoving }: Frame): void {
  if (picture) screen.show(picture);
  else if (state === "ended") screen.clear(); // a new session has begun
  for (const piece of pieces) sound.play(piece.slice()); // a copy is aligned for 16-bit samples
  state = isMoving ? "moving" : "stopped";
  note.textContent = noteFor(frames);
  askSoon();
}

function end(): void {
  state = "ended";
  note.textContent = "The program has ended.";
}

addEventListener("message", ({ data }: MessageEvent<ToPanel>) => ("frame" in data ? show(data.frame) : end()));
addEventListener("focus", () => screen.canvas.focus());
for (const type of ["keydown", "keyup"]) {
  screen.canvas.addEventListener(type, () => state === "moving" && keyChanges.push(screen.input.read()));
}
screen.canvas.addEventListener("dblclick", () => {
  const { x, y } = screen.input.read();
  if (state === "stopped") editor.postMessage({ pixel: { x, y } });
});
document.body.append(screen.element, note);
editor.postMessage({ isReady: true });
