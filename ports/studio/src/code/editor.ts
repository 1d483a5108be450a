// Shows one file at a time: text in CodeMirror, and a picture as itself. Each file keeps its own undo history.
//
// A program goes on running while its source is edited, so each file also keeps its changes since the run
// began. "Built" lines are those that the debugger knows.
import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import {
  type ChangeDesc,
  countColumn,
  EditorState,
  type Extension,
  type StateEffect,
  type Text,
} from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, type ViewUpdate } from "@codemirror/view";
import type { Dialect } from "../../../shared/language";
import type { Problem } from "../../../shared/problems";
import { button, element, figure, fill } from "../dom";
import { blobOf } from "../files";
import { assistance, helpContent, type Knowledge, lineHelp } from "./assist";
import { margin, type Mark, setMarks } from "./margin";
import { MANIFEST, SOURCE_NAME } from "./project";
import { assemblySyntax, manifestSyntax } from "./syntax";
import { mayBeText, readSource, type Source, writeSource } from "./text";

const TAB_STOP = 8;
const PICTURE_NAME = /\.(png|bmp|gif|svg)$/i;
const HINT =
  "Put the cursor on an instruction for help, or click a line's number to stop there. Escape and then Tab leaves the editor.";

export interface Shown {
  path: string;
  bytes: Uint8Array;
  dialect: Dialect;
  isReadOnly: boolean;
}

interface Document extends Shown {
  source: Source;
  state: EditorState;
  scroll?: StateEffect<unknown>;
  edits?: { builtText: Text; changes: ChangeDesc };
}

interface Listeners extends Knowledge {
  // `moved` gives the new number of each old line.
  onEdit(path: string, bytes: Uint8Array, moved: (line: number) => number): void;
  onToggle(path: string, line: number): void;
  onConvert(path: string): void;
}

// A line is followed by its first character, so that a new line typed before that moves it down.
function movedLine(line: number, from: Text, changes: ChangeDesc, to: Text): number {
  const old = from.line(Math.min(line, from.lines));
  return to.lineAt(changes.mapPos(old.from + Math.max(0, old.text.search(/\S/)), old.length > 0 ? 1 : -1)).number;
}

function insertTab(view: EditorView): boolean {
  const { state } = view;
  const { head, empty } = state.selection.main;
  if (state.readOnly) return false;
  if (!empty) return indentMore(view);
  const column = countColumn(state.sliceDoc(state.doc.lineAt(head).from, head), TAB_STOP);
  view.dispatch(state.replaceSelection(" ".repeat(TAB_STOP - (column % TAB_STOP))), {
    userEvent: "input",
    scrollIntoView: true,
  });
  return true;
}

// A jump to a line scrolls only the editor. On a phone, the page must stay where the user has put it.
const scrollWithin = EditorView.scrollHandler.of((view, { head }, { y }) => {
  if (y !== "center") return false;
  const { top, bottom } = view.lineBlockAt(head);
  const { scrollTop, clientHeight } = view.scrollDOM;
  const margin = clientHeight / 8;
  const isInSight = top >= scrollTop + margin && bottom <= scrollTop + clientHeight - margin;
  if (!isInSight) view.scrollDOM.scrollTop = top - clientHeight / 3;
  return true;
});

function diagnosticOf({ line = 1, column, severity, text }: Problem, document: Text): Diagnostic {
  const whole = document.line(Math.max(1, Math.min(line, document.lines)));
  const start = Math.min(column === undefined ? Math.max(0, whole.text.search(/\S/)) : column - 1, whole.length);
  const length =
    column === undefined ? whole.length - start : (/^[^\s,]*/.exec(whole.text.slice(start))?.[0].length ?? 0);
  return { from: whole.from + start, to: whole.from + start + length, severity, message: text };
}

export class Editor {
  private readonly preview = element("div", { class: "preview", hidden: true });
  private readonly page = element("div", { class: "page" });
  private readonly help = element("div", {
    class: "help",
    tabindex: 0,
    role: "note",
    "aria-label": "Help on this line",
  });
  readonly element = element("div", { class: "editor" }, this.preview, this.page, this.help);
  private readonly view = new EditorView({ parent: this.page });
  private readonly documents = new Map<string, Document>();
  private current?: Document;
  private pictureAddress = "";

  constructor(private readonly listeners: Listeners) {}

  get cursorLine(): number {
    return this.view.state.doc.lineAt(this.view.state.selection.main.head).number;
  }

  forgetAll(): void {
    this.documents.clear();
    this.current = undefined;
  }

  show(file: Shown): void {
    const known = this.documents.get(file.path);
    const isKnown = known?.bytes === file.bytes && known.dialect === file.dialect;
    if (isKnown && known === this.current) return;
    if (this.current) this.current.scroll = this.view.scrollSnapshot();
    const document = isKnown ? known : this.read(file);
    this.current = document;
    this.page.hidden = !document;
    this.showPreview(file, document !== undefined);
    if (document) {
      this.documents.set(file.path, document);
      this.view.setState(document.state);
      this.view.dispatch({ effects: document.scroll ?? EditorView.scrollIntoView(0) });
    }
    this.showHelp();
  }

  goTo(line: number, column = 1): void {
    const { doc } = this.view.state;
    const whole = doc.line(Math.max(1, Math.min(line, doc.lines)));
    const anchor = Math.min(whole.from + column - 1, whole.to);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }

  focus(): void {
    this.view.focus();
  }

  mark(marks: Mark[]): void {
    if (this.current) this.view.dispatch({ effects: setMarks.of(marks) });
  }

  underline(problems: Problem[]): void {
    const { state } = this.view;
    if (this.current)
      this.view.dispatch(
        setDiagnostics(
          state,
          problems.map((problem) => diagnosticOf(problem, state.doc)),
        ),
      );
  }

  // ---- Lines, as built and as they now are ----

  takeAsBuilt(): void {
    for (const document of this.documents.values()) document.edits = undefined;
  }

  presentLine(path: string, builtLine: number): number {
    const { edits, state } = this.documents.get(path) ?? {};
    return edits && state ? movedLine(builtLine, edits.builtText, edits.changes, state.doc) : builtLine;
  }

  builtLine(path: string, presentLine: number): number {
    const { edits, state } = this.documents.get(path) ?? {};
    return edits && state
      ? movedLine(presentLine, state.doc, edits.changes.invertedDesc, edits.builtText)
      : presentLine;
  }

  // ---- Within ----

  private read(file: Shown): Document | undefined {
    const source = readSource(file.bytes);
    return (
      source && {
        ...file,
        source,
        state: EditorState.create({ doc: source.text, extensions: this.extensionsFor(file) }),
      }
    );
  }

  private extensionsFor({ path, dialect, isReadOnly }: Shown): Extension {
    const isAssembly = SOURCE_NAME.test(path);
    const toggle = (line: number) => {
      if (isAssembly) this.listeners.onToggle(path, line);
      return true;
    };
    return [
      isAssembly
        ? [assemblySyntax(dialect), assistance(dialect, this.listeners)]
        : path === MANIFEST
          ? manifestSyntax
          : [],
      margin(toggle),
      scrollWithin,
      history(),
      drawSelection(),
      highlightActiveLine(),
      highlightSelectionMatches(),
      indentUnit.of(" ".repeat(TAB_STOP)),
      EditorState.tabSize.of(TAB_STOP),
      EditorState.readOnly.of(isReadOnly),
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": path }),
      EditorView.updateListener.of((update) => this.onUpdate(update)),
      keymap.of([
        { key: "Tab", run: (view) => acceptCompletion(view) || insertTab(view), shift: indentLess },
        { key: "F9", run: () => toggle(this.cursorLine) },
        // The debugger has these two.
        ...[...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap].filter(
          ({ key }) => key !== "Mod-Enter" && key !== "F8",
        ),
      ]),
    ];
  }

  private onUpdate({ state, startState, changes, docChanged, selectionSet }: ViewUpdate): void {
    const document = this.current;
    if (!document) return;
    document.state = state;
    if (docChanged) {
      const { edits } = document;
      document.edits = {
        builtText: edits?.builtText ?? startState.doc,
        changes: edits?.changes.composeDesc(changes) ?? changes.desc,
      };
      document.bytes = writeSource({ ...document.source, text: state.doc.toString() });
      this.listeners.onEdit(document.path, document.bytes, (line) =>
        movedLine(line, startState.doc, changes, state.doc),
      );
      if (!this.preview.hidden) this.showPreview(document, true);
    }
    if (docChanged || selectionSet) this.showHelp();
  }

  private showHelp(): void {
    const { current } = this;
    this.help.hidden = !current || !SOURCE_NAME.test(current.path);
    if (!current || this.help.hidden) return;
    const help = lineHelp(current.state, current.state.selection.main.head, current.dialect, this.listeners);
    fill(this.help, ...(help ? helpContent(help) : [element("p", { class: "dim" }, HINT)]));
  }

  private showPreview({ path, bytes, isReadOnly }: Shown, isText: boolean): void {
    const extension = PICTURE_NAME.exec(path)?.[1]?.toLowerCase();
    URL.revokeObjectURL(this.pictureAddress);
    this.preview.hidden = isText && extension === undefined;
    if (extension === undefined) {
      const isConvertible = !isReadOnly && mayBeText(bytes);
      const convert = button("Convert from Windows-1252", () => this.listeners.onConvert(path), { class: "primary" });
      const why = element(
        "p",
        {},
        `These ${figure(bytes.length)} bytes are not UTF-8 text of up to 16 MB, so they cannot be edited.`,
      );
      const advice = element("p", {}, "If EASy68K saved the file, it is in Windows-1252.");
      fill(this.preview, element("div", { class: "instead" }, why, ...(isConvertible ? [advice, convert] : [])));
      return;
    }
    this.pictureAddress = URL.createObjectURL(
      blobOf(bytes, extension === "svg" ? "image/svg+xml" : `image/${extension}`),
    );
    fill(this.preview, element("img", { src: this.pictureAddress, alt: path, class: extension }));
  }
}
