// What the inspector's panes are, and what they may ask of the debugger.
import type { Points } from "./points";
import type { Session } from "./session";

export interface Pane {
  readonly element: HTMLElement;
  refresh(): Promise<void>; // called only while a program is open
}

export interface Probe {
  readonly session: Session;
  readonly points: Points;
  readonly address: string; // of the chosen level of the call stack
  attempt(action: () => Promise<unknown>): Promise<void>; // a refusal is shown in the status line
  memoryButtons(label: string, place: () => Promise<string>): HTMLElement[]; // to watch it, and to ask who wrote it
  ownFirst<Named extends { name: string }>(all: Named[]): Named[]; // the user's names before the kit's and the art's
}
