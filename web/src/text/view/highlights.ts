// The editor's scores and colours. Only the lines in view are decorated.
import { StateEffect, StateField, type EditorState, type Range } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, WidgetType, type DecorationSet, type ViewUpdate } from "@codemirror/view";
import { drawnStart, marksBetween, type Mark } from "../layout/marks";
import type { Colouring } from "../layout/measures";
import { afterEdit, noScores, type Scores } from "../layout/scores";
import { focusAt, focusedUnit } from "../layout/focus";
import { drawMistakes, joinRemedies } from "./proof/decorations";
import { proofField, proofState } from "./proof/proof-field";
import { shadeStyle } from "./shade-style";

export const setScores = StateEffect.define<Scores>();
export const setColouring = StateEffect.define<Colouring>();
export const pointAt = StateEffect.define<number>();

export const scoresField = StateField.define<Scores>({
  create: () => noScores(1),
  update(scores, { effects, docChanged, changes, newDoc }) {
    for (const effect of effects) if (effect.is(setScores)) return effect.value;
    if (!docChanged) return scores;
    return newDoc.length ? afterEdit(scores, changes, newDoc) : noScores(scores.models.length);
  },
});

export const colouringField = StateField.define<Colouring>({
  create: () => ({ scale: "unexpectedness", threshold: 0, continuous: false }),
  update: (colouring, { effects }) => effects.find((effect) => effect.is(setColouring))?.value ?? colouring,
});

/** Where the keys have walked to, until the caret moves. A caret alone cannot point at a line break beside a word. */
const pointedField = StateField.define<number | null>({
  create: () => null,
  update: (unit, { effects, selection, docChanged }) =>
    effects.find((effect) => effect.is(pointAt))?.value ?? (selection || docChanged ? null : unit),
});

export function inspectedUnit(state: EditorState): number {
  const { head, assoc } = state.selection.main;
  return state.field(pointedField) ?? focusedUnit(state.doc, head, assoc);
}

class LineBreak extends WidgetType {
  constructor(
    readonly classes: string,
    readonly style = "",
  ) {
    super();
  }

  override eq(other: LineBreak): boolean {
    return other.classes === this.classes;
  }

  override ignoreEvent(): boolean {
    return false;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), {
      className: `line-break hanging-break ${this.classes}`,
      ariaHidden: "true",
      style: this.style,
    });
  }
}

function visibleMarks({ state, visibleRanges }: EditorView): Mark[] {
  const [scores, colouring] = [state.field(scoresField), state.field(colouringField)];
  const marks: Mark[] = [];
  if (state.field(proofField).isShown) return marks;
  for (const { from, to } of visibleRanges) {
    for (const mark of marksBetween(scores, colouring, from, to))
      if (mark.to > (marks.at(-1)?.to ?? 0)) marks.push(mark);
  }
  return marks;
}

function decorate(view: EditorView): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  for (const { from, to, shade, stale } of visibleMarks(view)) {
    const text = view.state.sliceDoc(from, to);
    const classes = `mark ${shade}${stale ? " stale" : ""}`;
    const style = shadeStyle(shade);
    const attributes = style ? { style } : undefined;
    if (/[^\n]/.test(text))
      ranges.push(Decoration.mark({ class: classes, attributes }).range(drawnStart(text, from), to));
    for (const { index } of text.matchAll(/\n/g)) {
      ranges.push(Decoration.widget({ widget: new LineBreak(classes, style), side: 1 }).range(from + index));
    }
  }
  return Decoration.set(ranges, true);
}

const lifted = Decoration.mark({ class: "lifted" });

/** The text of each mark that the next one touches, which would otherwise paint out the edge of its last letter. */
function liftTouchedText(view: EditorView): DecorationSet {
  const drawn = visibleMarks(view).map(({ from, to }) => ({
    from: drawnStart(view.state.sliceDoc(from, to), from),
    to,
  }));
  const touched = drawn.filter(({ to }, index) => drawn[index + 1]?.from === to);
  return Decoration.set(touched.map(({ from, to }) => lifted.range(from, to)));
}

function underlineFocus({ state }: EditorView): DecorationSet {
  const piece = focusAt(state.field(scoresField), inspectedUnit(state))?.models[0]?.piece;
  if (!piece || state.field(proofField).isShown) return Decoration.none;
  const from = drawnStart(state.sliceDoc(piece.from, piece.to), piece.from);
  return Decoration.set(Decoration.mark({ class: "inspected" }).range(from, piece.to));
}

function markRegion({ state }: EditorView): DecorationSet {
  const { region } = state.field(scoresField);
  if (!region || region.to > state.doc.length) return Decoration.none;
  return Decoration.set(Decoration.mark({ class: "region" }).range(region.from, region.to));
}

function drawing(draw: (view: EditorView) => DecorationSet) {
  return ViewPlugin.define(
    (view) => ({
      decorations: draw(view),
      update(update: ViewUpdate) {
        // Redrawing the text under an input method would end its composition.
        if (update.view.composing) this.decorations = this.decorations.map(update.changes);
        else if (update.transactions.length || update.viewportChanged) this.decorations = draw(update.view);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
}

/** Scores that arrived during a composition are drawn once the editor has taken in its end. */
const catchUpAfterComposing = EditorView.domEventHandlers({
  compositionend: (_, view) => void setTimeout(() => view.dispatch({}), 60),
});

/** An earlier drawing nests inside a later one. */
export const highlights = [
  scoresField,
  colouringField,
  pointedField,
  proofState,
  catchUpAfterComposing,
  drawing(drawMistakes),
  drawing(joinRemedies),
  drawing(underlineFocus),
  drawing(liftTouchedText),
  drawing(decorate),
  drawing(markRegion),
];
