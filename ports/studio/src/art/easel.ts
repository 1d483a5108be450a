// The picture, on which frames, the transparent colour and the origin are set by pointer or by keys.
import { Choice, colour, contextOf, element, fill } from "../dom";
import { blobOf, textOf } from "../files";
import { paint, type Picture } from "../screen/screen";
import type { Settings } from "./artwork";
import { frameEndingAt, framesOf, originAt, originWithinFrame, type Page, type Point, sheetOf } from "./sheet";

const TOOLS: Record<string, string | undefined> = {
  frame: "Click the bottom right corner of the first frame.",
  transparent: "Click the colour to leave undrawn.",
  origin: "Click the point that a position refers to.",
};
const MOST_MARKED_FRAMES = 4096;
const SNAP = 6; // pixels of the display
const LARGEST_SCALE = 16;
const SMALLEST_SCALE = 2; // a picture that would have less scrolls instead
const LONGEST_MARKS = 4096; // pixels; browsers limit a canvas
const PADDING = 12;

async function loadImage(bytes: Uint8Array, type: string): Promise<HTMLImageElement | undefined> {
  const image = element("img", { src: URL.createObjectURL(blobOf(bytes, type)), alt: "" });
  const isGood = await image.decode().then(
    () => true,
    () => false,
  );
  URL.revokeObjectURL(image.src);
  return isGood ? image : undefined;
}

export class Easel {
  private readonly marks = element("canvas", {
    class: "marks",
    tabindex: 0,
    role: "application",
    "aria-label": "The picture. Arrows move the cursor, by eight with Shift, and Enter applies the tool.",
  });
  private readonly canvas = element("canvas");
  private readonly holder = element("div", { class: "holder" });
  private readonly well = element("div", { class: "well" }, this.holder);
  private readonly hint = element("p", { class: "hint", "aria-live": "polite" });
  private readonly tools = new Choice(
    "What a click sets",
    "segments",
    [
      ["frame", "Frames"],
      ["transparent", "Transparency"],
      ["origin", "Origin"],
    ],
    (tool) => this.chooseTool(tool),
  );
  readonly element = element("div", { class: "easel" }, this.well, this.tools.element, this.hint);
  private tool = "frame";
  private page?: Page;
  private picture?: Picture;
  private isEditable = false;
  private settings: Settings = {};
  private cursor?: Point;
  private reach = 0; // how far the cursor snaps, in the picture's pixels
  private scale = 1;
  private paintedKey?: string;

  constructor(private readonly onSet: (name: string, value: string) => void) {
    new ResizeObserver(() => this.fit()).observe(this.well);
    this.marks.addEventListener("pointermove", (event) => this.point(event));
    this.marks.addEventListener("pointerleave", () => this.moveCursor(undefined));
    this.marks.addEventListener("blur", () => this.moveCursor(undefined));
    this.marks.addEventListener("click", (event) => {
      this.point(event);
      this.apply();
    });
    this.marks.addEventListener("keydown", (event) => this.onKey(event));
  }

  // Pixels as the program read them.
  showPicture(picture: Picture): void {
    this.mount(this.canvas, { ...picture, corner: { x: 0, y: 0 }, isLineArt: false }, true, picture);
  }

  // As an image, an SVG file runs no script and fetches nothing.
  async showLineArt(bytes: Uint8Array): Promise<void> {
    const image = await loadImage(bytes, "image/svg+xml");
    const root = new DOMParser().parseFromString(textOf(bytes), "image/svg+xml").documentElement;
    const viewBox = (
      root
        .getAttribute("viewBox")
        ?.trim()
        .split(/[\s,]+/) ?? []
    ).map(Number);
    const [x = 0, y = 0, width = image?.naturalWidth ?? 0, height = image?.naturalHeight ?? 0] = viewBox;
    const page = { width, height, corner: { x, y }, isLineArt: true };
    this.mount(width > 0 && height > 0 ? image : undefined, page, true);
  }

  // For a map, or whatever else has no one picture to point at.
  async showPreview(png?: Uint8Array): Promise<void> {
    const image = png && (await loadImage(png, "image/png"));
    const size = { width: image?.naturalWidth ?? 0, height: image?.naturalHeight ?? 0 };
    this.mount(image, { ...size, corner: { x: 0, y: 0 }, isLineArt: false }, false);
  }

  get isPreview(): boolean {
    return !this.isEditable;
  }

  // The longer side of one frame, before any --scale. A map has none.
  get frameSide(): number | undefined {
    if (!this.page || !this.isEditable) return undefined;
    const { frame } = sheetOf(this.page, this.settings);
    return Math.max(frame.width, frame.height);
  }

  showSettings(settings: Settings): void {
    this.settings = settings;
    this.paintPixels();
    this.drawMarks();
  }

  private mount(shown: HTMLElement | undefined, page: Page, isEditable: boolean, picture?: Picture): void {
    this.page = shown && page;
    this.picture = picture;
    this.isEditable = isEditable && shown !== undefined;
    this.cursor = undefined;
    this.paintedKey = undefined;
    fill(this.holder, shown, this.isEditable && this.marks);
    this.holder.hidden = !shown;
    this.holder.classList.toggle("line-art", page.isLineArt);
    for (const tool of Object.keys(TOOLS))
      this.tools.allow(tool, this.isEditable && (tool !== "transparent" || !page.isLineArt));
    this.paintPixels();
    this.fit();
    this.chooseTool(page.isLineArt && this.tool === "transparent" ? "frame" : this.tool);
  }

  private chooseTool(tool: string): void {
    this.tool = tool;
    this.tools.value = tool;
    this.moveCursor(this.cursor);
  }

  private fit(): void {
    if (!this.page || this.well.offsetWidth === 0) return;
    const { width, height, isLineArt } = this.page;
    const room = Math.min(
      (this.well.offsetWidth - 2 * PADDING) / width,
      (this.well.offsetHeight - 2 * PADDING) / height,
    );
    const isStrip = height * SMALLEST_SCALE < this.well.offsetHeight / 2;
    const whole = Math.min(Math.max(Math.floor(room), isStrip ? SMALLEST_SCALE : 1), LARGEST_SCALE);
    this.scale = isLineArt || (room < 1 && !isStrip) ? room : whole;
    Object.assign(this.holder.style, { width: `${width * this.scale}px`, height: `${height * this.scale}px` });
    this.holder.style.imageRendering = this.scale >= 1 && !isLineArt ? "pixelated" : "auto";
    this.drawMarks();
  }

  // ---- The cursor ----

  private point(event: MouseEvent): void {
    const box = this.marks.getBoundingClientRect();
    this.reach = Math.floor(SNAP / this.scale);
    this.moveCursor({ x: (event.clientX - box.left) / this.scale, y: (event.clientY - box.top) / this.scale });
  }

  private onKey(event: KeyboardEvent): void {
    const step = event.shiftKey ? 8 : 1;
    const move = { ArrowLeft: [-step, 0], ArrowRight: [step, 0], ArrowUp: [0, -step], ArrowDown: [0, step] }[event.key];
    if (!move && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    const [across = 0, down = 0] = move ?? [];
    const { x, y } = this.cursor ?? { x: 0, y: 0 };
    this.reach = 0;
    this.moveCursor({ x: x + across, y: y + down });
    this.well.scrollLeft = (x + across) * this.scale - this.well.clientWidth / 2;
    if (!move) this.apply();
  }

  private moveCursor(to: Point | undefined): void {
    const within = (value: number, size = 1) => Math.max(0, Math.min(Math.floor(value), Math.ceil(size) - 1));
    this.cursor = to && { x: within(to.x, this.page?.width), y: within(to.y, this.page?.height) };
    const value = this.valueAtCursor();
    const idle = this.isEditable ? TOOLS[this.tool] : this.page && "As the machine draws it.";
    const here = value ? `--${this.tool} ${value}` : "This pixel is transparent already.";
    fill(this.hint, this.cursor ? here : idle);
    this.drawMarks();
  }

  private valueAtCursor(): string | undefined {
    if (!this.cursor || !this.page) return undefined;
    if (this.tool === "frame") return frameEndingAt(this.cursor, sheetOf(this.page, this.settings), this.reach);
    if (this.tool === "origin") return originAt(this.cursor, this.page, this.settings);
    const start = 4 * (this.cursor.y * this.page.width + this.cursor.x);
    const [red = 0, green = 0, blue = 0, alpha] = this.picture?.pixels.subarray(start, start + 4) ?? [];
    return alpha ? ((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0") : undefined;
  }

  private apply(): void {
    const value = this.valueAtCursor();
    if (value) this.onSet(this.tool, value);
  }

  // ---- Drawing ----

  private paintPixels(): void {
    const key = this.settings.transparent ?? "";
    if (!this.picture || key === this.paintedKey) return;
    this.paintedKey = key;
    const pixels = this.picture.pixels.slice();
    const words = new DataView(pixels.buffer);
    const keyed = new Set(key.match(/\b[\da-f]{6}\b/gi)?.map((digits) => parseInt(digits, 16)));
    for (let i = 0; i < pixels.length; i += 4) if (keyed.has(words.getUint32(i) >>> 8)) pixels[i + 3] = 0;
    paint(this.canvas, { ...this.picture, pixels });
  }

  private drawMarks(): void {
    if (!this.page || !this.isEditable) return;
    const { width, height } = this.page;
    const scale = Math.min(this.scale * devicePixelRatio, LONGEST_MARKS / Math.max(width, height));
    Object.assign(this.marks, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
    const context = contextOf(this.marks);
    const line = Math.ceil(devicePixelRatio);
    const outline = (name: string, path: Path2D) => {
      for (const [style, thickness] of [
        ["#000a", 3 * line],
        [colour(name), line],
      ] as const) {
        context.strokeStyle = style;
        context.lineWidth = thickness;
        context.stroke(path);
      }
    };

    const isTrying = this.tool === "frame" && this.cursor !== undefined;
    const settings = isTrying ? { ...this.settings, frame: this.valueAtCursor() } : this.settings;
    const sheet = sheetOf(this.page, settings);
    const origin = originWithinFrame(this.page, settings);
    const frames = new Path2D();
    const origins = new Path2D();
    for (const { x, y } of framesOf(sheet, MOST_MARKED_FRAMES)) {
      frames.rect(
        x * scale + line / 2,
        y * scale + line / 2,
        sheet.frame.width * scale - line,
        sheet.frame.height * scale - line,
      );
      if (origin) addCross(origins, (x + origin.x + 0.5) * scale, (y + origin.y + 0.5) * scale, 5 * line);
    }
    outline("ours", frames);
    outline("mark", origins);
    if (!this.cursor) return;
    const cursor = new Path2D();
    const side = Math.max(scale, 5 * line);
    cursor.rect((this.cursor.x + 0.5) * scale - side / 2, (this.cursor.y + 0.5) * scale - side / 2, side, side);
    outline("text", cursor);
  }
}

function addCross(path: Path2D, x: number, y: number, arm: number): void {
  path.moveTo(x - arm, y);
  path.lineTo(x + arm, y);
  path.moveTo(x, y - arm);
  path.lineTo(x, y + arm);
}
