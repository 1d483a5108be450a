import "./style.css";
import "./screen/style.css";
import { BadInput, notify, reasonFor } from "./notices";
import { Cancelled } from "./program/client";
import { Shell } from "./shell";

addEventListener("unhandledrejection", (event) => {
  const reason: unknown = event.reason;
  if (reason instanceof Cancelled || reason instanceof BadInput) event.preventDefault();
  if (!(reason instanceof Cancelled)) notify(reasonFor(reason));
});

// A file that misses its mark must not replace the page.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}

new Shell({
  Art: () => import("./art/view"),
  Code: () => import("./code/view"),
  Play: () => import("./play/view"),
});
