import { element } from "../dom";
import type { View } from "../shell";

export function createView(): View {
  return { element: element("p", { class: "panel" }, "The editor is not part of this build.") };
}
