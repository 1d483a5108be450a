// What the player holds: keys, the mouse, gamepads and buttons on the page, under the names that replays give them.

export interface Held {
  held: string[];
  x: number;
  y: number;
}

const NAMED_KEYS: Record<string, string | undefined> = { Enter: "return", " ": "space", ",": "comma", "=": "equals" };
const SHIFTED = `~!@#$%^&*()_+{}|:"<>?`;
const UNSHIFTED = "`1234567890-=[]\\;',./";
const PAD_BUTTONS = { a: 0, b: 1, x: 2, y: 3, select: 8, start: 9, up: 12, down: 13, left: 14, right: 15 };
const STICK_THRESHOLD = 0.43;
const MOUSE_BUTTONS = ["mouse-left", "mouse-middle", "mouse-right"];

// The guest has a US keyboard, and is told of a key and of Shift apart.
export function keysFor(key: string, shiftKey = false): string[] {
  const unshifted = key.length === 1 ? UNSHIFTED[SHIFTED.indexOf(key)] : undefined;
  const name = NAMED_KEYS[unshifted ?? key] ?? (unshifted ?? key).replace("Arrow", "").toLowerCase();
  const needsShift = unshifted !== undefined || /^[A-Z]$/.test(key);
  return needsShift && !shiftKey ? [name, "shift"] : [name];
}

function heldOnGamepads(): string[] {
  const held: string[] = [];
  for (const pad of isSecureContext ? navigator.getGamepads() : []) {
    if (!pad) continue;
    const [x = 0, y = 0] = pad.axes;
    for (const [name, number] of Object.entries(PAD_BUTTONS)) if (pad.buttons[number]?.pressed) held.push(name);
    held.push(...directionsOf(x, y));
  }
  return held.map((name) => `pad-${name}`);
}

// Of a stick whose travel is from -1 to 1.
export function directionsOf(x: number, y: number): string[] {
  const across = Math.abs(x) > STICK_THRESHOLD ? [x < 0 ? "left" : "right"] : [];
  const down = Math.abs(y) > STICK_THRESHOLD ? [y < 0 ? "up" : "down"] : [];
  return [...across, ...down];
}

export class Input {
  private readonly down = new Map<string, string[]>(); // from what is pressed to the keys that it holds
  private readonly tapped = new Set<string>(); // since the last reading, so that none is too quick to be seen
  private x = 0;
  private y = 0;

  // Keys count while the canvas has the focus.
  constructor(private readonly canvas: HTMLCanvasElement) {
    canvas.addEventListener("keydown", (event) => {
      // These stay the browser's, so that the keyboard can always leave.
      if (event.key === "Tab" || event.metaKey || /^F\d/.test(event.key)) return;
      event.preventDefault();
      if (!event.repeat) this.press(event.code, keysFor(event.key, event.shiftKey));
    });
    canvas.addEventListener("keyup", (event) => this.release(event.code));
    canvas.addEventListener("blur", () => this.down.clear());
    canvas.addEventListener("pointermove", (event) => this.point(event));
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.point(event);
      this.press("mouse", MOUSE_BUTTONS.slice(event.button, event.button + 1));
    });
    canvas.addEventListener("lostpointercapture", () => this.release("mouse"));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  press(source: string, keys: string[]): void {
    this.down.set(source, keys);
    for (const key of keys) this.tapped.add(key);
  }

  release(source: string): void {
    this.down.delete(source);
  }

  read(): Held {
    const held = [...this.tapped, ...[...this.down.values()].flat(), ...heldOnGamepads()];
    this.tapped.clear();
    return { held, x: this.x, y: this.y };
  }

  private point(event: PointerEvent): void {
    const box = this.canvas.getBoundingClientRect();
    const within = (fraction: number, size: number) => Math.max(0, Math.min(Math.floor(fraction * size), size - 1));
    this.x = within((event.clientX - box.left) / box.width, this.canvas.width);
    this.y = within((event.clientY - box.top) / box.height, this.canvas.height);
  }
}
