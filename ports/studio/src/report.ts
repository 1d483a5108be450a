// One of the program's own --report pages. Its scripts run, but can reach neither the studio nor its storage.
import { element } from "./dom";
import { textOf } from "./files";

export function reportFrame(title: string, page?: Uint8Array): HTMLIFrameElement {
  return element("iframe", { class: "report", title, sandbox: "allow-scripts", srcdoc: textOf(page) });
}
