// Plays an image, with its sound, the cost of its frames, and buttons to pause and step it.
import { button, element } from "../dom";
import type { Files } from "../files";
import { Program } from "../program/client";
import { Messages } from "../program/messages";
import { CostChart, type Costs } from "./costs";
import { Pacer } from "./pacer";
import { type Picture, Screen } from "./screen";
import { Sound } from "./sound";
import { touchPad } from "./touch";

interface Advance extends Costs {
  picture: Picture;
  sound: Uint8Array;
  printed: Uint8Array;
  seconds: number;
  isOver: boolean;
}

interface Listeners {
  onPrinted?: (text: string) => void;
  onSaved?: (files: Files) => void;
}

export class Player {
  readonly screen = new Screen();
  readonly toolbar: HTMLElement;
  readonly element: HTMLElement;
  private readonly program = new Program();
  private readonly pacer = new Pacer((seconds) => this.advance(seconds));
  private readonly sound = new Sound();
  private readonly costs = new CostChart();
  private readonly messages = new Messages();
  private readonly note = element("span", { class: "note", role: "status" });
  private readonly pauseButton = button("Pause", () => this.pause(!this.isPaused));
  private readonly stepButton = button("Step", () => this.step(), { title: "Run one frame" });
  private run?: { words: string[]; files: Files; saved: Files; isLive: boolean };
  private isPaused = false;
  private isVisible = true;

  // A demo takes no input and makes no sound.
  constructor(private readonly options: Listeners & { isDemo?: boolean } = {}) {
    const isGame = !options.isDemo;
    const soundButton = button(
      "Sound",
      () => {
        this.sound.isOn = !this.sound.isOn;
        soundButton.ariaPressed = String(this.sound.isOn);
      },
      { "aria-pressed": "true" },
    );
    this.sound.isOn = isGame;
    this.toolbar = element(
      "div",
      { class: "toolbar" },
      this.pauseButton,
      this.stepButton,
      isGame && button("Restart", () => this.restart()),
      isGame && soundButton,
      document.fullscreenEnabled && button("Full screen", () => this.fillDisplay()),
      this.note,
    );
    const stage = element("div", { class: "stage" }, this.screen.element, isGame && touchPad(this.screen.input));
    this.element = element(
      "div",
      { class: "player" },
      stage,
      isGame && this.costs.element,
      this.toolbar,
      this.messages.element,
    );
  }

  // `words` are those of `blitsmith run`. False if the program refused, which it has then explained.
  async open(words: string[], files: Files): Promise<boolean> {
    this.close();
    const run = { words, files, saved: new Map<string, Uint8Array>(), isLive: false };
    this.run = run;
    const { result, messages } = await this.program.call<{ unit: string }>("openRun", { words }, files);
    if (run !== this.run) return false;
    this.messages.show(messages, !result);
    if (!result) {
      this.screen.clear();
      return false;
    }
    run.isLive = true;
    this.costs.reset(result.unit);
    this.screen.input.read(); // what was tapped before now is not for this run
    this.pause(false);
    return true;
  }

  close(): void {
    this.run = undefined;
    this.costs.clear();
    this.messages.show("", false);
    this.showState();
  }

  pause(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.showState();
    if (!isPaused && !this.options.isDemo && document.activeElement === this.pauseButton) this.focus();
  }

  // Out of sight it stands still.
  setVisible(isVisible: boolean): void {
    this.isVisible = isVisible;
    this.keepPace();
  }

  focus(): void {
    this.screen.canvas.focus({ preventScroll: true });
  }

  // Enough to repeat the run so far: what was pressed, and the files as they were at its start.
  async recording(): Promise<{ replay: string; files: Files }> {
    const files = this.run?.files ?? new Map<string, Uint8Array>();
    return { replay: (await this.program.call<string>("recordedInput")).result ?? "", files };
  }

  private async restart(): Promise<void> {
    const { run } = this;
    if (run && (await this.open(run.words, new Map([...run.files, ...run.saved])))) this.focus();
  }

  private async fillDisplay(): Promise<void> {
    await this.screen.element.parentElement?.requestFullscreen();
    this.focus();
  }

  private async step(): Promise<void> {
    this.pause(true);
    await this.advance(0);
  }

  private showState(): void {
    const isLive = this.run?.isLive ?? false;
    this.pauseButton.textContent = this.isPaused ? "Resume" : "Pause";
    this.pauseButton.disabled = !isLive;
    this.stepButton.disabled = !isLive;
    this.note.textContent = "";
    this.keepPace();
  }

  private keepPace(): void {
    this.pacer.setRunning(Boolean(this.run?.isLive) && this.isVisible && !this.isPaused);
  }

  // Gives the guest's seconds that passed.
  private async advance(seconds: number): Promise<number> {
    const run = this.run;
    if (!run?.isLive) return 0;
    const parameters = { seconds, input: this.screen.input.read(), queued: this.isPaused ? null : this.sound.queued() };
    const { result, status, messages, files } = await this.program
      .call<Advance>("advanceRun", parameters)
      .catch((error: unknown) => {
        run.isLive = false;
        this.showState();
        throw error;
      });
    if (run !== this.run || !result) return 0;
    this.screen.show(result.picture);
    this.sound.play(result.sound);
    this.costs.add(result, this.isPaused || result.isOver);
    this.messages.add(messages, status !== 0);
    if (result.printed.length > 0) this.options.onPrinted?.(new TextDecoder("windows-1252").decode(result.printed));
    for (const [path, bytes] of files) run.saved.set(path, bytes);
    if (files.size > 0) this.options.onSaved?.(files);
    if (result.isOver) {
      run.isLive = false;
      this.showState();
      this.note.textContent = status === 0 ? "The program has ended." : "The program has stopped.";
    }
    return result.seconds;
  }
}
