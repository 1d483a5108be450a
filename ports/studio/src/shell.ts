// The frame round the views, and the way between them. Each view's code is fetched when it is first shown.
import { element } from "./dom";
import type { Files } from "./files";
import { noticeBoard } from "./notices";

// What Art hands to Code: enough to write an [art] section of a manifest.
export interface CompiledArt {
  target: string;
  name: string; // the first input's, without its folder and extension
  files: Files; // the art as the user gave it, with its tilesets and palettes
  inputs: string[]; // which of those to compile
  options: [name: string, value: string][]; // a switch has the value "yes"
  side?: number; // the longer one of a frame, unless it is a map
}

export interface View {
  element: HTMLElement;
  shown?(): void;
  hidden?(): void;
  receive?(art: CompiledArt): void | Promise<void>;
}

export type ViewModule = () => Promise<{ createView(shell: Shell): View | Promise<View> }>;

export class Shell {
  private readonly main = element("main");
  private readonly links = new Map<string, HTMLAnchorElement>();
  private readonly views = new Map<string, Promise<View>>();
  private current?: View;

  constructor(private readonly modules: Record<string, ViewModule>) {
    for (const name of Object.keys(modules))
      this.links.set(name, element("a", { href: `#${name.toLowerCase()}` }, name));
    document.querySelector("nav")?.append(...this.links.values());
    document.querySelector("main")?.replaceWith(noticeBoard, this.main);
    new ResizeObserver(() => this.main.style.setProperty("--notices", `${noticeBoard.offsetHeight}px`)).observe(
      noticeBoard,
    );
    addEventListener("hashchange", () => void this.follow());
    void this.follow();
  }

  async sendToCode(art: CompiledArt): Promise<void> {
    location.hash = "code";
    const view = await this.follow();
    await view.receive?.(art);
  }

  private get wanted(): string {
    const names = [...this.links.keys()];
    return names.find((name) => `#${name.toLowerCase()}` === location.hash) ?? names[0] ?? "";
  }

  private async create(name: string): Promise<View> {
    try {
      const module = await this.modules[name]?.();
      if (!module) throw new Error(`There is no view called ${name}.`);
      const view = await module.createView(this);
      view.element.hidden = true;
      this.main.append(view.element);
      return view;
    } catch (error) {
      this.views.delete(name); // so that the next visit tries again
      throw error;
    }
  }

  private async follow(): Promise<View> {
    const name = this.wanted;
    for (const [each, link] of this.links) link.ariaCurrent = each === name ? "page" : null;
    document.title = `${name} - Blitsmith Studio`;
    const loading = this.views.get(name) ?? this.create(name);
    this.views.set(name, loading);
    this.main.ariaBusy = "true";
    const view = await loading.finally(() => (this.main.ariaBusy = null));
    if (name !== this.wanted || view === this.current) return view;
    if (this.current) {
      this.current.element.hidden = true;
      this.current.hidden?.();
    }
    this.current = view;
    view.element.hidden = false;
    view.shown?.();
    return view;
  }
}
