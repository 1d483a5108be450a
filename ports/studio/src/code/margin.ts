// The editor's margin: line numbers, breakpoints, and the line that the program has stopped at.
import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, lineNumberMarkers, lineNumbers } from "@codemirror/view";

// A class for a line, which counts from 1.
export type Mark = [line: number, className: string];

class ClassMarker extends GutterMarker {
  constructor(override elementClass: string) {
    super();
  }

  override eq(other: GutterMarker): boolean {
    return other.elementClass === this.elementClass;
  }
}

export const setMarks = StateEffect.define<Mark[]>();

// They follow their text through edits, until they are set again.
const marks = StateField.define<{ position: number; className: string }[]>({
  create: () => [],
  update(old, { effects, changes, newDoc }) {
    const given = effects.find((effect) => effect.is(setMarks))?.value;
    if (given)
      return given.map(([line, className]) => ({
        position: newDoc.line(Math.min(line, newDoc.lines)).from,
        className,
      }));
    if (changes.empty) return old;
    return old.map(({ position, className }) => ({
      position: newDoc.lineAt(changes.mapPos(position, 1)).from,
      className,
    }));
  },
});

export const margin = (onClick: (line: number) => void): Extension => [
  marks,
  lineNumberMarkers.from(marks, (all) =>
    RangeSet.of(
      all.map((each) => new ClassMarker(each.className).range(each.position)),
      true,
    ),
  ),
  EditorView.decorations.from(marks, (all) =>
    Decoration.set(
      all.map((each) => Decoration.line({ class: each.className }).range(each.position)),
      true,
    ),
  ),
  lineNumbers({
    domEventHandlers: {
      click(view, block) {
        onClick(view.state.doc.lineAt(block.from).number);
        return true;
      },
    },
  }),
];
