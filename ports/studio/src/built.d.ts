// What build.js supplies.

declare module "*.css";

declare module "studio:catalogue" {
  export interface Game {
    name: string;
    title: string;
    target: string;
    summary: string;
    controls: string[][]; // a table, with its headings first
    image: string;
    words: string[]; // the manifest's options for `run`
    poster: string;
  }

  // The address of each zip file of data, by its name.
  export const bundles: Record<string, string | undefined>;
  export const games: Game[];
}

declare const WORKER_ADDRESS: string;

// ports/npm/library.mjs
declare module "blitsmith" {
  export interface Blitsmith {
    writeFile(name: string, contents: Uint8Array | string): void;
    readFile(name: string): Uint8Array;
    removeFile(name: string): void;
    listFolder(name: string): string[];
    examine(name: string): { kind: "file" | "folder"; changed: string };
    run(
      words: string[],
      options: { folder: string; input?: Uint8Array; onMessage: (text: string) => void },
    ): { status: number; output: Uint8Array; messages: string };
    call(
      name: string,
      parameters: object,
      options: { folder: string },
    ): { status: number; messages: string; result: unknown };
  }

  export function loadBlitsmith(options: { wasm: Uint8Array; Resvg: unknown }): Promise<Blitsmith>;
}
