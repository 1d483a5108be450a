// A machine's screen, as large as its place allows, and the input that is aimed at it.
import { contextOf, element } from "../dom";
import { Input } from "./input";

export interface Picture {
  width: number;
  height: number;
  pixels: Uint8Array; // red, green, blue and alpha
}

export function paint(canvas: HTMLCanvasElement, { width, height, pixels }: Picture): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const bytes = new Uint8ClampedArray(pixels.buffer as ArrayBuffer, pixels.byteOffset, pixels.length);
  contextOf(canvas).putImageData(new ImageData(bytes, width, height), 0, 0);
}

export class Screen {
  readonly canvas = element("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": "The machine's screen. Keys go to the program, and Tab leaves.",
  });
  readonly element = element("div", { class: "screen" }, this.canvas);
  readonly input = new Input(this.canvas);

  constructor() {
    new ResizeObserver(() => this.fit()).observe(this.element);
  }

  show(picture: Picture): void {
    const isResized = this.canvas.width !== picture.width || this.canvas.height !== picture.height;
    paint(this.canvas, picture);
    this.canvas.classList.add("lit");
    if (isResized) this.fit();
  }

  clear(): void {
    this.canvas.classList.remove("lit");
    contextOf(this.canvas).clearRect(0, 0, this.canvas.width, this.canvas.height);
  }

  // Pixels are kept square and sharp where each can have two or more of the display's.
  private fit(): void {
    const { width, height, style } = this.canvas;
    this.element.style.setProperty("--shape", `${width} / ${height}`);
    const room = devicePixelRatio * Math.min(this.element.clientWidth / width, this.element.clientHeight / height);
    const scale = room >= 2 && room % 1 < room / 5 ? Math.floor(room) : room;
    style.width = `${(width * scale) / devicePixelRatio}px`;
    style.imageRendering = scale >= 2 ? "pixelated" : "auto";
  }
}
