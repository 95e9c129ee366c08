import { EditorSelection } from "@codemirror/state";
import { keymap, type Command } from "@codemirror/view";
import { nextFlagged, nextPiece, type Step } from "../layout/walk";
import { colouringField, inspectedUnit, pointAt, scoresField } from "./highlights";

function walk(by: "token" | "mark", direction: Step["direction"]): Command {
  return (view) => {
    const { state } = view;
    const scores = state.field(scoresField);
    const step = { unit: inspectedUnit(state), direction, length: state.doc.length };
    const next = by === "token" ? nextPiece(scores, step) : nextFlagged(scores, state.field(colouringField), step);
    if (next) {
      const selection = EditorSelection.cursor(next.to, -1);
      view.dispatch({ selection, effects: pointAt.of(next.to - 1), scrollIntoView: true });
    }
    return true;
  };
}

/** Up and down, since Alt with left and right is Back and Forward, and they mean the same in every script. */
export const walkingKeys = keymap.of([
  { key: "Alt-ArrowDown", run: walk("token", 1), shift: walk("mark", 1) },
  { key: "Alt-ArrowUp", run: walk("token", -1), shift: walk("mark", -1) },
]);
