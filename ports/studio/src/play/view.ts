// The Play view: the games, or an image of the user's.
import "./style.css";
import { type Game, games } from "studio:catalogue";
import { button, element, fill } from "../dom";
import { acceptDrops, bundle, bytesOf, download, type Files, nameOf, openButton, unpacked } from "../files";
import { Activity } from "../program/activity";
import { Cancelled, operand, Program } from "../program/client";
import { Messages } from "../program/messages";
import { reportFrame } from "../report";
import { Player } from "../screen/player";
import type { View } from "../shell";
import { StoredRecord } from "../storage";
import { MACHINES, type Target } from "../art/artwork";

const IMAGE_NAME = /\.(po|2mg|vec|bin|gba|s68|x68)$/i;
const REPLAY = ".played.replay";
const REPORT = ".profile.html";

interface Loaded {
  image: string;
  words: string[]; // further options of `run`
  files: Files;
  onSaved(files: Files): void;
}

function controlsOf({ controls: [headings = [], ...rows] }: Game): HTMLElement {
  const row = (tag: "th" | "td", cells: string[]) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  return element(
    "table",
    {},
    element("thead", {}, row("th", headings)),
    element("tbody", {}, ...rows.map((cells) => row("td", cells))),
  );
}

class PlayView implements View {
  readonly element = element("div", { class: "play" });
  private readonly cards = new Map<Game, HTMLElement>();
  private readonly player = new Player({ onSaved: (files) => this.onSaved(files) });
  private readonly program = new Program(); // for all but the playing
  private readonly activity = new Activity(() => this.program.cancel());
  private readonly messages = new Messages();
  private readonly title = element("h2");
  private readonly about = element("div", { class: "about" });
  private readonly instead = element("div", { class: "instead" });
  private readonly report = element("section", { class: "panel profile", hidden: true });
  private readonly saves = new Map<Game, StoredRecord<Files>>();
  private loaded?: Loaded;
  private choice?: object;

  constructor() {
    for (const game of games) this.cards.set(game, this.card(game));
    this.player.toolbar.prepend(
      button("Profile", () => this.profile(), { title: "Show where the work went in what you have played" }),
    );
    const own = element(
      "div",
      { class: "own" },
      openButton("Open an image…", (files) => this.openOwn(files)),
      element("small", {}, "or drop a .po, .2mg, .vec, .S68 or .X68 file, with any files that it reads"),
    );
    this.element.append(
      element("section", { class: "shelf", "aria-label": "Games" }, ...this.cards.values(), own),
      element(
        "section",
        { class: "panel machine" },
        this.player.element,
        this.instead,
        this.activity.element,
        this.messages.element,
      ),
      element("section", { class: "panel guide" }, this.title, this.about),
      this.report,
    );
    acceptDrops(this.element, (files) => this.openOwn(files));
    const first = games.find(({ name }) => name === "rocks") ?? games[0];
    if (first) void this.openGame(first, false);
  }

  shown(): void {
    this.player.setVisible(true);
  }

  hidden(): void {
    this.player.setVisible(false);
  }

  private card(game: Game): HTMLElement {
    const card = button("", () => this.openGame(game, true), { class: "card" });
    const machine = element("small", {}, MACHINES[game.target]?.label);
    card.append(element("img", { src: game.poster, alt: "" }), element("b", {}, game.title), machine);
    return card;
  }

  // Gives a function that tells whether this is still what the user wants.
  private begin(title: string, game?: Game): () => boolean {
    const choice = {};
    this.choice = choice;
    this.loaded = undefined;
    this.player.close();
    this.player.screen.clear();
    this.player.element.hidden = false;
    this.instead.hidden = true;
    this.report.hidden = true;
    this.messages.show("", false);
    this.title.textContent = title;
    for (const [each, card] of this.cards) card.ariaPressed = String(each === game);
    return () => this.choice === choice;
  }

  private async start(loaded: Loaded, takesFocus: boolean): Promise<void> {
    this.loaded = loaded;
    const isOpen = await this.player.open([operand(loaded.image), ...loaded.words], loaded.files);
    if (!isOpen || !takesFocus) return;
    this.player.focus();
    this.player.element.scrollIntoView({ block: "nearest" });
  }

  private async openGame(game: Game, takesFocus: boolean): Promise<void> {
    const isWanted = this.begin(game.title, game);
    fill(this.about, element("p", {}, game.summary), controlsOf(game));
    const record = this.saves.get(game) ?? new StoredRecord<Files>(`saves/${game.name}`, `What ${game.title} saves`);
    this.saves.set(game, record);
    this.activity.start(`Loading ${game.title}`);
    const [built, saved = new Map<string, Uint8Array>(), { result: targets }] = await Promise.all([
      bundle(`games/${game.name}`),
      record.load(),
      this.program.call<Target[]>("describeTargets"),
    ]).finally(() => isWanted() && this.activity.stop());
    const files = await this.withSaves(game, built, saved);
    if (!isWanted()) return;
    if (!targets?.find(({ name }) => name === game.target)?.canRun) {
      this.handOver(game, files);
      return;
    }
    this.about.append(element("p", { class: "dim" }, "Click the screen to give it the keyboard. A gamepad works too."));
    const onSaved = (changed: Files) => {
      for (const [path, bytes] of changed) saved.set(path, bytes);
      void record.save(saved);
    };
    await this.start({ image: game.image, words: game.words, files, onSaved }, takesFocus);
  }

  // A disk that was saved to may be of an older build, so only the saves are taken from it.
  private async withSaves(game: Game, built: Files, saved: Files): Promise<Files> {
    const files = new Map([...built, ...saved]);
    const old = saved.get(game.image);
    if (!old) return files;
    const parameters = { target: game.target, old: ".old", image: game.image };
    const { result } = await this.program.call<Uint8Array>("keepSaves", parameters, new Map([...built, [".old", old]]));
    return files.set(game.image, result ?? old);
  }

  private handOver(game: Game, files: Files): void {
    this.player.element.hidden = true;
    this.instead.hidden = false;
    fill(
      this.instead,
      element("img", { src: game.poster, alt: "" }),
      element("p", {}, "This page cannot play a cartridge for that machine. Open it in an emulator, such as mGBA."),
      button(`Download ${game.image}`, () => download(game.image, files.get(game.image) ?? new Uint8Array()), {
        class: "primary",
      }),
    );
  }

  private async openOwn(given: Files): Promise<void> {
    const files = unpacked(given);
    const paths = [...files.keys()].sort();
    const built = paths.filter((path) => !/\.x68$/i.test(path));
    const image = [...built, ...paths].find((path) => IMAGE_NAME.test(path)) ?? paths[0] ?? "";
    this.begin(nameOf(image));
    this.activity.stop();
    const advice =
      "Click the screen to give it the keyboard. What the program saves is not kept here, but you can download it.";
    const downloads = element("div", { class: "toolbar" });
    const saved: Files = new Map();
    const onSaved = (changed: Files) => {
      for (const [path, bytes] of changed) saved.set(path, bytes);
      fill(
        downloads,
        ...[...saved].map(([path, bytes]) => button(`Download ${path}`, () => download(nameOf(path), bytes))),
      );
    };
    fill(this.about, element("p", { class: "dim" }, advice), downloads);
    await this.start({ image, words: [], files, onSaved }, true);
  }

  private onSaved(files: Files): void {
    this.loaded?.onSaved(files);
  }

  // The run so far is played again under `blitsmith profile`.
  private async profile(): Promise<void> {
    const { loaded } = this;
    if (!loaded || this.program.isBusy) return;
    this.player.pause(true);
    const { replay, files } = await this.player.recording();
    this.activity.start("Profiling");
    try {
      const words = ["profile", operand(loaded.image), "--input", REPLAY, "--report", REPORT];
      const outcome = await this.program.run(words, new Map([...files, [REPLAY, bytesOf(replay)]]), this.activity);
      const page = outcome.files.get(REPORT);
      if (loaded !== this.loaded) return;
      this.messages.show(outcome.messages, outcome.status !== 0);
      this.report.hidden = !page;
      fill(this.report, reportFrame("Where the work went", page));
      this.report.scrollIntoView({ block: "start" });
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
    } finally {
      this.activity.stop();
    }
  }
}

export const createView = (): View => new PlayView();
