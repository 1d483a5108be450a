// A program under the debugger, which is spoken to in the Debug Adapter Protocol. Every run is one of these, so
// any fault can be stepped back from. The page keeps the time, and the worker never runs long without answering.
import type { Files } from "../files";
import { Cancelled, Program } from "../program/client";
import type { Held } from "../screen/input";
import { Pacer } from "../screen/pacer";
import { type Picture, Screen } from "../screen/screen";
import { Sound } from "../screen/sound";

// The debugger's own words for why it would not.
export class Refusal extends Error {}

export interface Frame {
  name: string;
  line: number;
  source?: { path: string };
  instructionPointerReference: string;
}

export interface Halt {
  reason: string; // the protocol's, or "end"
  text?: string;
}

interface Message {
  type: string;
  event?: string;
  success?: boolean;
  message?: string;
  body?: unknown;
}

interface Reply {
  messages: Message[];
  isMoving: boolean;
}

interface Advance extends Reply {
  picture?: Picture;
  sound: Uint8Array;
  seconds: number;
  frames: number;
}

interface Listeners {
  input(): Held;
  onOutput(text: string, category: string): void;
  onSaved(files: Files): void;
  onChange(): void; // it has begun to move, halted, or been closed
}

export class Session {
  readonly screen = new Screen();
  readonly sound = new Sound();
  isOpen = false;
  halt?: Halt; // while it is stopped
  frames = 0;
  private readonly program = new Program({ kit: true });
  private readonly pacer = new Pacer((seconds) => this.advance(seconds));
  private launches = 0;
  private requests = 0;
  private isMoving = false;
  private isVisible = true;

  constructor(private readonly listeners: Listeners) {}

  // `setPoints` is called before the first instruction runs.
  async open(files: Files, options: object, setPoints: () => Promise<void>): Promise<void> {
    this.close();
    await this.request("initialize", { adapterID: "blitsmith" }, files);
    await this.request("launch", options);
    this.isOpen = true;
    this.frames = 0;
    this.screen.input.read(); // what was tapped before now is not for this run
    await setPoints();
    await this.move("configurationDone");
  }

  close(): void {
    this.launches++;
    this.isOpen = false;
    this.isMoving = false;
    this.halt = undefined;
    this.keepPace();
    this.listeners.onChange();
  }

  // Out of sight it stands still.
  setVisible(isVisible: boolean): void {
    this.isVisible = isVisible;
    this.keepPace();
  }

  // For a request that leaves the machine as it is.
  async request<Body>(command: string, parameters: object = {}, files?: Files): Promise<Body> {
    const request = { type: "request", seq: ++this.requests, command, arguments: { threadId: 1, ...parameters } };
    const { messages } = await this.call<Reply>("debugRequest", { request }, files);
    const response = messages.find(({ type }) => type === "response");
    if (!response?.success) throw new Refusal(response?.message);
    return response.body as Body;
  }

  // For one that may move it or change it.
  async move<Body>(command: string, parameters: object = {}): Promise<Body> {
    const body = await this.request<Body>(command, parameters);
    await this.advance(0);
    if (this.isMoving) this.listeners.onChange();
    this.keepPace();
    return body;
  }

  // One of the commands of `blitsmith debug`, or an expression.
  async obey(line: string): Promise<string> {
    return (await this.move<{ result: string }>("evaluate", { expression: line, context: "repl" })).result;
  }

  private keepPace(): void {
    this.pacer.setRunning(this.isMoving && this.isVisible);
  }

  // Gives the guest's seconds that passed.
  private async advance(seconds: number): Promise<number> {
    const parameters = { seconds, input: this.listeners.input(), queued: this.sound.queued() };
    const result = await this.call<Advance>("debugAdvance", parameters);
    if (result.picture) this.screen.show(result.picture);
    this.sound.play(result.sound);
    this.frames = result.frames;
    if (!result.isMoving) {
      this.keepPace();
      this.listeners.onChange();
    }
    return result.seconds;
  }

  // It fails with Cancelled if the program has been closed meanwhile.
  private async call<Result extends Reply>(name: string, parameters: object, files?: Files): Promise<Result> {
    const launch = this.launches;
    const outcome = await this.program.call<Result>(name, parameters, files).catch((error: unknown) => {
      if (launch === this.launches) this.close();
      throw error;
    });
    if (launch !== this.launches) throw new Cancelled();
    if (!outcome.result) throw new Refusal(outcome.messages);
    if (outcome.files.size > 0) this.listeners.onSaved(outcome.files);
    for (const message of outcome.result.messages) this.hear(message);
    this.isMoving = outcome.result.isMoving;
    if (this.isMoving) this.halt = undefined;
    return outcome.result;
  }

  private hear({ event, body }: Message): void {
    if (event === "stopped") this.halt = body as Halt;
    if (event === "exited") this.halt = { reason: "end" };
    if (event !== "output") return;
    const { output, category } = body as { output: string; category: string };
    this.listeners.onOutput(output, category);
  }
}
