// The editor's scores and colours. Only the lines in view are decorated.
import { StateEffect, StateField, type Range } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, WidgetType, type DecorationSet, type ViewUpdate } from "@codemirror/view";
import { drawnStart, marksBetween } from "../../layout/text/marks";
import type { Colouring } from "../../layout/text/measures";
import { afterEdit, noScores, type Scores } from "../../layout/text/scores";
import { focusAt, focusedUnit } from "../../layout/text/focus";

export const setScores = StateEffect.define<Scores>();
export const setColouring = StateEffect.define<Colouring>();

export const scoresField = StateField.define<Scores>({
  create: () => noScores(1),
  update(scores, { effects, docChanged, changes, newDoc }) {
    for (const effect of effects) if (effect.is(setScores)) return effect.value;
    if (!docChanged) return scores;
    return newDoc.length ? afterEdit(scores, changes, newDoc) : noScores(scores.models.length);
  },
});

const colouringField = StateField.define<Colouring>({
  create: () => ({ scale: "unexpectedness", threshold: 0 }),
  update: (colouring, { effects }) => effects.find((effect) => effect.is(setColouring))?.value ?? colouring,
});

class LineBreak extends WidgetType {
  constructor(readonly classes: string) {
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
      className: `line-break ${this.classes}`,
      ariaHidden: "true",
    });
  }
}

function decorate({ state, visibleRanges }: EditorView): DecorationSet {
  const scores = state.field(scoresField);
  const ranges: Range<Decoration>[] = [];
  let drawnTo = 0;
  for (const visible of visibleRanges) {
    for (const { from, to, shade, stale } of marksBetween(
      scores,
      state.field(colouringField),
      visible.from,
      visible.to,
    )) {
      if (to <= drawnTo) continue;
      drawnTo = to;
      const text = state.sliceDoc(from, to);
      const classes = `mark ${shade}${stale ? " stale" : ""}`;
      if (/[^\n]/.test(text)) ranges.push(Decoration.mark({ class: classes }).range(drawnStart(text, from), to));
      for (const { index } of text.matchAll(/\n/g)) {
        ranges.push(Decoration.widget({ widget: new LineBreak(classes), side: 1 }).range(from + index));
      }
    }
  }
  return Decoration.set(ranges, true);
}

function underlineFocus({ state }: EditorView): DecorationSet {
  const { head, assoc } = state.selection.main;
  const piece = focusAt(state.field(scoresField), focusedUnit(state.doc, head, assoc))?.models[0]?.piece;
  if (!piece) return Decoration.none;
  const from = drawnStart(state.sliceDoc(piece.from, piece.to), piece.from);
  return Decoration.set(Decoration.mark({ class: "inspected" }).range(from, piece.to));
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

export const highlights = [scoresField, colouringField, drawing(underlineFocus), drawing(decorate)];
