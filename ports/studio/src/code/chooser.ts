// The dialog that opens a project of the user's, or starts one from an example.
import { button, element } from "../dom";
import { type Example, listExamples } from "./examples";
import { type Library, newProject, type Project } from "./project";
import { ask } from "./widgets";

export function projectFrom({ name, files, folder }: Example, library: Library): Project {
  return newProject(library.unusedName(name), new Map(files), folder);
}

function card(title: string, tag: string, text: string, onChoose: () => void): HTMLElement {
  const made = button("", onChoose);
  made.append(element("b", {}, title), element("small", {}, tag), element("span", {}, text));
  return made;
}

export async function chooseProject(library: Library): Promise<Project | undefined> {
  const [projects, examples] = await Promise.all([library.list(), listExamples()]);
  const when = ({ changed }: Project) =>
    new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return ask<Project>("Projects", (give) => {
    const own = projects.map((each) => card(each.name, `${each.files.size} files`, when(each), () => give(each)));
    const fresh = examples.map((each) =>
      card(each.name, each.machine, each.summary, () => give(projectFrom(each, library))),
    );
    return [
      own.length > 0 && element("h3", {}, "Yours, kept in this browser"),
      own.length > 0 && element("div", { class: "cards", role: "group", "aria-label": "Yours" }, ...own),
      element("h3", {}, "Start a new one from"),
      element("div", { class: "cards", role: "group", "aria-label": "Examples" }, ...fresh),
    ];
  });
}
