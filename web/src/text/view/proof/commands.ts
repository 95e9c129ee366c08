// What the user does with mistakes, by key or by click.
import { historyKeymap, isolateHistory } from "@codemirror/commands";
import { EditorView, keymap, type Command } from "@codemirror/view";
import { changesOf, mistakeBeyond, openMistakes, type Mistake } from "../../layout/proof/mistakes";
import { choose, currentMistake, proofField, settle } from "./proof-field";

export function goToMistake(view: EditorView, { from, to }: Mistake): void {
  const effects = [choose.of({ from, to }), EditorView.scrollIntoView(to, { yMargin: 80 })];
  view.dispatch({ selection: { anchor: to }, effects });
}

export function step(view: EditorView, direction: 1 | -1): void {
  const { state } = view;
  const { head } = state.selection.main;
  const place = currentMistake(state) ?? { from: head, to: head };
  const next = mistakeBeyond(openMistakes(state.field(proofField)), place, direction);
  if (next) goToMistake(view, next);
}

export function accept(view: EditorView, mistakes: Mistake[]): void {
  view.dispatch({ changes: changesOf(mistakes), effects: settle.of(mistakes), annotations: isolateHistory.of("full") });
}

/** Then goes on to the next. With the caret at none it only does that, so that nothing unseen is changed. */
export function decide(view: EditorView, verdict: "accept" | "dismiss"): void {
  const mistake = currentMistake(view.state);
  if (mistake && !view.state.readOnly) {
    if (verdict === "accept") accept(view, [mistake]);
    else view.dispatch({ effects: settle.of([mistake]), annotations: isolateHistory.of("full") });
  }
  const next = currentMistake(view.state);
  if (next) goToMistake(view, next);
  else step(view, 1);
}

function whileProofreading(act: (view: EditorView) => void): Command {
  return (view) => {
    const { isShown } = view.state.field(proofField);
    if (isShown) act(view);
    return isShown;
  };
}

/** Its keys also work while a control outside the editor has the focus. */
export const proofScope = "proof";
const scope = `editor ${proofScope}`;

/** None of these types or deletes anything on any system, as Alt with a letter or Backspace would. */
export const proofKeys = keymap.of([
  { key: "Alt-ArrowDown", scope, run: whileProofreading((view) => step(view, 1)) },
  { key: "Alt-ArrowUp", scope, run: whileProofreading((view) => step(view, -1)) },
  {
    key: "Alt-Enter",
    scope,
    run: whileProofreading((view) => decide(view, "accept")),
    shift: whileProofreading((view) => decide(view, "dismiss")),
  },
  ...historyKeymap.map((binding) => ({ ...binding, scope: proofScope })),
]);
