// The program, in a worker of its own. A busy worker hears nothing, so to cancel is to end it; the next request
// starts another.
import { bundle, type Files, isSvg } from "../files";
import type { Outcome, Progress, Reply, Request, Task } from "./protocol";

export type { Outcome, Progress };

export class Cancelled extends Error {}

interface Pending {
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
  onProgress?: (progress: Progress) => void;
}

// So that a file's name is not taken for an option.
export const operand = (path: string) => (path.startsWith("-") ? `./${path}` : path);

export class Program {
  private worker?: Worker;
  private installed = new Set<string>();
  private pending: Pending[] = [];
  private sending = Promise.resolve();

  // `new`, `build` and `asm` need the kit, which comes with the starters and the examples in assembly.
  constructor(private readonly needs: { kit?: boolean } = {}) {}

  get isBusy(): boolean {
    return this.pending.length > 0;
  }

  // `blitsmith WORDS...` in a folder that holds just these files.
  run(
    words: string[],
    files?: Files,
    options: { input?: Uint8Array; onProgress?: Pending["onProgress"] } = {},
  ): Promise<Outcome> {
    return this.request({ words, input: options.input }, files, options.onProgress);
  }

  // A function of ports/wasm/web.h.
  call<Result>(name: string, parameters: object = {}, files?: Files): Promise<Outcome<Result>> {
    return this.request({ name, parameters }, files) as Promise<Outcome<Result>>;
  }

  // Every request so far fails with Cancelled, and the work folder is lost.
  cancel(): void {
    this.end(new Cancelled());
  }

  private end(reason: unknown): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.installed = new Set();
    for (const each of this.pending.splice(0)) each.reject(reason);
  }

  private request(task: Task, files?: Files, onProgress?: Pending["onProgress"]): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      const pending = { resolve, reject, onProgress };
      this.pending.push(pending);
      this.sending = this.sending
        .then(() => this.send(pending, task, files))
        .catch((error: unknown) => this.end(error));
    });
  }

  private async send(pending: Pending, task: Task, files?: Files): Promise<void> {
    const needed = ["program"];
    if (this.needs.kit) needed.push("kit");
    if ([...(files ?? [])].some(([path, bytes]) => isSvg(path, bytes))) needed.push("svg");
    const fetched = await Promise.all(needed.map(async (name) => [name, await bundle(name)] as const));
    if (!this.pending.includes(pending)) return;
    const bundles = Object.fromEntries(fetched.filter(([name]) => !this.installed.has(name)));
    for (const name of needed) this.installed.add(name);
    this.worker ??= this.start();
    this.worker.postMessage({ task, files, bundles } satisfies Request);
  }

  private start(): Worker {
    const worker = new Worker(WORKER_ADDRESS, { type: "module" });
    worker.onerror = () =>
      this.end(new Error("Blitsmith could not be started. Check the connection, or reload the page."));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.worker) return;
      if ("progress" in data) this.pending[0]?.onProgress?.(data.progress);
      else if ("outcome" in data) this.pending.shift()?.resolve(data.outcome);
      else this.end(new Error(`Blitsmith stopped, perhaps for want of memory: ${data.crash}`));
    };
    return worker;
  }
}
