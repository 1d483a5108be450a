// Keeps a debugged program at its true speed, whether or not its screen is in sight.
import type { Blitsmith } from "blitsmith";
import type { Controls, DebugMessage, Frame, FromEngine, Held } from "../protocol";

const FARTHEST_BEHIND = 0.1; // seconds; beyond this, lost time is not made up
const SILENCE = 0.5; // seconds without a word from the panel, after which it is taken to be hidden

interface Answer {
  messages: DebugMessage[];
  isMoving: boolean;
}

interface Advance extends Answer, Omit<Frame, "sound"> {
  sound: Uint8Array;
  seconds: number;
}

const HERE = { folder: "." };

const now = () => performance.now() / 1000;

export class Debuggee {
  private input: Held = { held: [], x: 0, y: 0 }; // the latest
  private readonly unseen: Held[] = []; // each change of keys gets a frame, so that fast typing keeps its order
  private queued: Controls["queued"] = null;
  private heardAt = 0;
  private frame: Frame = { sound: [], frames: 0, isMoving: true }; // what the panel has not had
  private lastPixels: Uint8Array = new Uint8Array(0);
  private isRunning = false;
  private due = 0; // the time up to which the guest has run

  constructor(
    private readonly program: Blitsmith,
    private readonly send: (message: FromEngine) => void,
  ) {}

  receive(request: DebugMessage): void {
    const answer = this.program.call("debugRequest", { request }, HERE).result as Answer | null;
    if (!answer) return;
    this.pass(answer.messages);
    if (answer.isMoving && !this.isRunning) {
      this.due = now();
      this.run();
    }
  }

  // Each of these is answered with one frame.
  control({ inputs, queued }: Controls): void {
    for (const input of inputs) {
      if (this.isRunning && input.held.join() !== this.input.held.join()) this.unseen.push(input);
      this.input = input;
    }
    this.queued = queued;
    this.heardAt = now();
    this.sendFrame();
  }

  // Gives null before the launch.
  private advance(parameters: object): Advance | null {
    return this.program.call("debugAdvance", parameters, HERE).result as Advance | null;
  }

  // The screen is brought up to date before the editor hears of a halt, or of the end.
  private pass(messages: DebugMessage[]): void {
    if (messages.some(({ event }) => event === "stopped" || event === "terminated")) {
      const present = this.advance({ seconds: 0 });
      if (present) this.keep(present);
      this.sendFrame();
      messages.push(...(present?.messages ?? []));
    }
    for (const debug of messages) this.send({ debug });
  }

  private run(): void {
    const isShown = now() - this.heardAt < SILENCE;
    const input = this.unseen.shift() ?? (isShown ? this.input : { ...this.input, held: [] });
    const unsent = this.frame.sound.reduce((sum, bytes) => sum + bytes.length / 2, 0);
    const queued = isShown && this.queued !== null ? this.queued + unsent : null;
    this.due = Math.max(this.due, now() - FARTHEST_BEHIND);
    const advance = this.advance({
      seconds: now() - this.due,
      input,
      queued,
    });
    this.isRunning = advance?.isMoving ?? false;
    if (!advance) return;
    this.due += advance.seconds;
    this.keep(advance);
    this.pass(advance.messages);
    if (this.isRunning) setTimeout(() => this.run(), 1000 * Math.max(this.due - now(), 0));
  }

  private keep({ picture, sound, frames, isMoving }: Advance): void {
    Object.assign(this.frame, { frames, isMoving });
    if (sound.length > 0) this.frame.sound.push(sound);
    if (picture && Buffer.compare(picture.pixels, this.lastPixels) !== 0) {
      this.frame.picture = picture;
      this.lastPixels = picture.pixels;
    }
  }

  private sendFrame(): void {
    this.send({ frame: this.frame });
    this.frame = { ...this.frame, picture: undefined, sound: [] };
  }
}
