// What passes between the extension's three parts: the editor's side, the engine and the screen's panel.

export interface Outcome<Result> {
  status: number;
  messages: string; // as the command line would print them
  result: Result | null;
}

// A message of the Debug Adapter Protocol.
export interface DebugMessage {
  seq?: number;
  type?: string;
  event?: string;
  command?: string;
  arguments?: object;
}

export interface Held {
  held: string[];
  x: number;
  y: number;
}

export interface Controls {
  inputs: Held[]; // after each change of the keys since the last of these, and then now
  queued: number | null; // samples of sound that have yet to be played
}

export interface Frame {
  picture?: { width: number; height: number; pixels: Uint8Array }; // if it has changed
  sound: Uint8Array[];
  frames: number;
  isMoving: boolean;
}

export interface Call {
  name: string; // of a function of ports/wasm/web.h
  parameters: object;
  folder: string;
  unsaved: [path: string, contents: Uint8Array][];
}

export type ToEngine = { call: Call } | { debug: DebugMessage } | { controls: Controls };
export type FromEngine = { outcome: Outcome<unknown> } | { debug: DebugMessage } | { frame: Frame };

// The panel sends its controls again only once it has had a frame, so a slow connection drops pictures.
export type FromPanel = { controls: Controls } | { pixel: { x: number; y: number } } | { isReady: true };
export type ToPanel = { frame: Frame } | { hasEnded: true };
