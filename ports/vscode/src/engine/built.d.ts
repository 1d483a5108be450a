// ports/npm/library.mjs, which build.js supplies.
declare module "blitsmith" {
  export interface Blitsmith {
    call(
      name: string,
      parameters: object,
      options: { folder: string },
    ): { status: number; messages: string; result: unknown };
  }

  export function loadBlitsmith(options: { wasm: Uint8Array; host: object }): Promise<Blitsmith>;
}
