// Lets the user point at one pixel of the screen, with the pointer or the arrows.
import { element } from "../dom";
import type { Screen } from "../screen/screen";

const LONG_STEP = 10; // pixels, with Shift

export class Picker {
  private readonly cross = element("div", { class: "cross" }, element("span"));
  private readonly cover = element(
    "div",
    { class: "picker", tabindex: 0, role: "application", hidden: true },
    this.cross,
  );
  private x = 0;
  private y = 0;
  private finish?: (pixel?: [number, number]) => void;

  constructor(private readonly screen: Screen) {
    const { cover } = this;
    cover.ariaLabel = "Choose a pixel with the arrows, and press Enter. Shift moves faster, and Escape gives up.";
    screen.element.append(cover);
    cover.addEventListener("pointermove", (event) => this.follow(event));
    cover.addEventListener("pointerdown", (event) => this.follow(event));
    cover.addEventListener("click", () => this.finish?.([this.x, this.y]));
    cover.addEventListener("keydown", (event) => this.onKey(event));
    cover.addEventListener("blur", () => this.finish?.());
  }

  // Undefined if the user gives up.
  pick(): Promise<[number, number] | undefined> {
    const returnTo = document.activeElement;
    this.cover.hidden = false;
    this.cover.focus();
    this.moveTo(this.screen.canvas.width / 2, this.screen.canvas.height / 2);
    return new Promise((resolve) => {
      this.finish = (pixel) => {
        this.finish = undefined;
        if (document.activeElement === this.cover && returnTo instanceof HTMLElement)
          returnTo.focus({ preventScroll: true });
        this.cover.hidden = true;
        resolve(pixel);
      };
    });
  }

  private follow({ clientX, clientY }: PointerEvent): void {
    const { canvas } = this.screen;
    const box = canvas.getBoundingClientRect();
    this.moveTo(((clientX - box.left) * canvas.width) / box.width, ((clientY - box.top) * canvas.height) / box.height);
  }

  private onKey(event: KeyboardEvent): void {
    const step = event.shiftKey ? LONG_STEP : 1;
    const [across, down = 0] =
      { ArrowLeft: [-step], ArrowRight: [step], ArrowUp: [0, -step], ArrowDown: [0, step] }[event.key] ?? [];
    if (across !== undefined) this.moveTo(this.x + across, this.y + down);
    else if (event.key === "Enter") this.finish?.([this.x, this.y]);
    else if (event.key === "Escape") this.finish?.();
    else return;
    event.preventDefault();
  }

  private moveTo(x: number, y: number): void {
    const { canvas } = this.screen;
    this.x = Math.max(0, Math.min(Math.floor(x), canvas.width - 1));
    this.y = Math.max(0, Math.min(Math.floor(y), canvas.height - 1));
    const scale = canvas.offsetWidth / canvas.width;
    this.cross.style.left = `${canvas.offsetLeft + (this.x + 0.5) * scale}px`;
    this.cross.style.top = `${canvas.offsetTop + (this.y + 0.5) * scale}px`;
    this.cross.firstElementChild?.replaceChildren(`${this.x},${this.y}`);
  }
}
