// One of the program's own --report pages. Its scripts run, but can reach neither the studio nor its storage.
import { element } from "./dom";
import { textOf } from "./files";

// The studio has a title and margins of its own, and less width than a window.
const EMBEDDED = `<style>
  body { padding: 0; max-width: none; } h1 { display: none; } #summary { margin: 10px 14px 0; }
  .columns { gap: 6px; margin: 10px 6px; } .scrolls { max-height: 70vh; }
  .art canvas#picture { max-height: 44vh; width: auto; }
  @media (min-width: 860px) { .art { grid-template-columns: minmax(0, 7fr) minmax(0, 7fr) minmax(0, 7fr); } }
</style>`;

export function reportFrame(title: string, page?: Uint8Array): HTMLIFrameElement {
  return element("iframe", { class: "report", title, sandbox: "allow-scripts", srcdoc: textOf(page) + EMBEDDED });
}
