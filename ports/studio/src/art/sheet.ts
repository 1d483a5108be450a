// Between options and places on the picture. The program does the cutting; this only marks where it will be.
import type { Settings } from "./artwork";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

// In pixels, or for line art in the file's own units.
export interface Page extends Size {
  corner: Point; // what the file calls its top left
  isLineArt: boolean;
}

export interface Sheet {
  first: Point; // the top left of the first frame
  room: Size; // for all the frames
  frame: Size;
  spacing: number;
}

const numbersIn = (text = "") => (text.match(/-?[\d.]+/g) ?? []).map(Number);

export function sheetOf(page: Page, settings: Settings): Sheet {
  const [x = 0, y = 0, width = page.width, height = page.height] = numbersIn(settings.crop);
  const [margin = 0] = numbersIn(settings.margin);
  const [spacing = 0] = numbersIn(settings.spacing);
  const room = { width: width - 2 * margin, height: height - 2 * margin };
  const [columns = 1, rows = 1] = numbersIn(settings.grid);
  const share = (whole: number, parts: number) => (whole + spacing) / parts - spacing;
  const [across = share(room.width, columns), down = share(room.height, rows)] = numbersIn(settings.frame);
  const frame = across > 0 && down > 0 ? { width: across, height: down } : room;
  return { first: { x: x + margin, y: y + margin }, room, frame, spacing: Math.max(spacing, 0) };
}

export function framesOf({ first, room, frame, spacing }: Sheet, most: number): Point[] {
  const corners: Point[] = [];
  if (frame.width <= 0 || frame.height <= 0) return corners;
  for (let y = 0; y + frame.height <= room.height && corners.length < most; y += frame.height + spacing) {
    for (let x = 0; x + frame.width <= room.width && corners.length < most; x += frame.width + spacing) {
      corners.push({ x: first.x + x, y: first.y + y });
    }
  }
  return corners;
}

// The --frame whose first frame ends at `last`, or within `reach` of it if the sheet then has no remainder.
export function frameEndingAt(last: Point, { first, room, spacing }: Sheet, reach: number): string {
  const snap = (wanted: number, whole: number) => {
    for (let distance = 0; distance <= reach; distance++) {
      for (const size of [wanted - distance, wanted + distance]) {
        if (size > 1 && (whole + spacing) % (size + spacing) === 0) return size;
      }
    }
    return Math.max(wanted, 1);
  };
  return `${snap(last.x + 1 - first.x, room.width)}x${snap(last.y + 1 - first.y, room.height)}`;
}

// --origin counts in the finished frame, after --scale and --flip. Line art's is in the file's units.
function finishingOf(page: Page, settings: Settings) {
  const [scale = 1] = page.isLineArt ? [] : numbersIn(settings.scale);
  const flips = page.isLineArt ? "" : (settings.flip ?? "");
  const offset = page.isLineArt && !settings.frame ? page.corner : { x: 0, y: 0 };
  const mirrored = ({ x, y }: Point, frame: Size) => ({
    x: flips.includes("h") ? frame.width - 1 - x : x,
    y: flips.includes("v") ? frame.height - 1 - y : y,
  });
  return { scale, offset, mirrored };
}

export function originAt(point: Point, page: Page, settings: Settings): string {
  const { first, frame, spacing } = sheetOf(page, settings);
  const { scale, offset, mirrored } = finishingOf(page, settings);
  const within = {
    x: (point.x - first.x) % (frame.width + spacing),
    y: (point.y - first.y) % (frame.height + spacing),
  };
  const { x, y } = mirrored(within, frame);
  return `${x * scale + offset.x},${y * scale + offset.y}`;
}

// Where the origin is in each frame of the picture, if one has been given.
export function originWithinFrame(page: Page, settings: Settings): Point | undefined {
  const { frame } = sheetOf(page, settings);
  const { scale, offset, mirrored } = finishingOf(page, settings);
  const [x, y] = numbersIn(settings.origin);
  if (x !== undefined && y !== undefined)
    return mirrored({ x: (x - offset.x) / scale, y: (y - offset.y) / scale }, frame);
  const middle = Math.floor(frame.width / 2);
  if (settings.origin === "bottom") return { x: middle, y: frame.height - 1 };
  return settings.origin?.startsWith("cent") ? { x: middle, y: Math.floor(frame.height / 2) } : undefined;
}
