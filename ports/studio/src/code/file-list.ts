// The project's files, and those that are there to be read: what the build made, and the kit.
import { button, element } from "../dom";
import { type Files, nameOf } from "../files";
import { MANIFEST, SOURCE_NAME } from "./project";
import { refill } from "./widgets";

const rankOf = (path: string) => (path.includes("/") ? 3 : SOURCE_NAME.test(path) ? 0 : path === MANIFEST ? 1 : 2);

export const inOrder = (files: Files) =>
  [...files.keys()].sort((first, second) => rankOf(first) - rankOf(second) || first.localeCompare(second));

// Why a file of the project cannot have that name, if it cannot.
export function objectionTo(path: string, others: string[]): string | undefined {
  const lower = path.toLowerCase();
  if (path.split("/").some((part) => /^\.{0,2}$|[\\:*?"<>|]/.test(part))) {
    return 'Write it as name.X68 or folder/name.X68, with none of \\ : * ? " < > |';
  }
  if (`${lower}/`.startsWith("build/")) return "The folder build is for what is built.";
  const overlaps = (other: string) => `${other}/`.startsWith(`${lower}/`) || lower.startsWith(`${other}/`);
  const rival = others.find((other) => overlaps(other.toLowerCase()));
  return rival === undefined ? undefined : `There is already ${rival}.`;
}

export class FileList {
  private readonly own = element("ul");
  private readonly groups = new Map<string, { details: HTMLElement; list: HTMLElement }>();
  readonly element = element("div", { class: "file-tree" }, this.own);

  constructor(
    titles: string[],
    private readonly onChoose: (path: string) => void,
  ) {
    for (const title of titles) {
      const list = element("ul");
      const details = element("details", {}, element("summary", {}, title), list);
      this.groups.set(title, { details, list });
      this.element.append(details);
    }
  }

  draw(own: Files, others: Record<string, Files>, shown: string, faulty: Set<string | undefined>): void {
    const row = (path: string, label: string) => {
      const attributes = { class: faulty.has(path) ? "link faulty" : "link", title: path, "data-key": path };
      return element(
        "li",
        {},
        button(label, () => this.onChoose(path), { ...attributes, "aria-current": path === shown && "true" }),
      );
    };
    refill(this.own, ...inOrder(own).map((path) => row(path, path)));
    for (const [title, { details, list }] of this.groups) {
      const paths = [...(others[title]?.keys() ?? [])].sort();
      details.hidden = paths.length === 0;
      refill(list, ...paths.map((path) => row(path, nameOf(path))));
    }
  }
}
