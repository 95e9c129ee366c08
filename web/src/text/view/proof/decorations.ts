// Mistakes and their corrections as the editor draws them.
import type { Range } from "@codemirror/state";
import { Decoration, WidgetType, type DecorationSet, type EditorView } from "@codemirror/view";
import { openMistakes, type Mistake } from "../../layout/proof/mistakes";
import { isStruck, kindNames, remedyOf } from "../../layout/proof/wording";
import type { Stretch } from "../../layout/walk";
import { accept, goToMistake } from "./commands";
import { currentMistake, proofField } from "./proof-field";

function span(className: string, ...children: (string | Node)[]): HTMLElement {
  const element = Object.assign(document.createElement("span"), { className });
  element.append(...children);
  return element;
}

class Remedy extends WidgetType {
  readonly #look: string;

  constructor(
    readonly mistake: Mistake,
    readonly isCurrent: boolean,
  ) {
    super();
    this.#look = JSON.stringify([remedyOf(mistake), mistake.correction.kind, isCurrent]);
  }

  override eq(other: Remedy): boolean {
    return other.#look === this.#look;
  }

  toDOM(view: EditorView): HTMLElement {
    const { from, to, correction } = this.mistake;
    const remedy = remedyOf(this.mistake);
    const element = span("remedy", span("fix", remedy), span("kind", kindNames[correction.kind]));
    element.classList.toggle("current", this.isCurrent);
    element.classList.toggle("insertion", from === to);
    element.classList.toggle("deletion", !correction.replacement);
    for (const label of element.children) label.setAttribute("data-label", "");
    if (!view.state.readOnly) element.title = "Click to accept";
    element.onmousedown = (event) => event.preventDefault();
    element.onclick = () => {
      // The element outlives edits before it, so its mistake is looked up where it now stands.
      const position = view.posAtDOM(element);
      const mistakes = openMistakes(view.state.field(proofField));
      const mistake = mistakes.find((each) => each.to === position && remedyOf(each) === remedy);
      if (!mistake) return;
      goToMistake(view, mistake);
      if (!view.state.readOnly) accept(view, [mistake]);
      view.focus();
    };
    return element;
  }
}

class ForeignNote extends WidgetType {
  override eq(): boolean {
    return true;
  }

  toDOM(): HTMLElement {
    return span("foreign-note", "not checked");
  }
}

function visible<Item extends Stretch>({ viewport, state }: EditorView, items: Item[]): Item[] {
  return state.field(proofField).isShown
    ? items.filter(({ from, to }) => to >= viewport.from && from <= viewport.to)
    : [];
}

export function drawMistakes(view: EditorView): DecorationSet {
  const [proof, current] = [view.state.field(proofField), currentMistake(view.state)];
  const ranges: Range<Decoration>[] = [];
  for (const mistake of visible(view, openMistakes(proof))) {
    const { from, to } = mistake;
    ranges.push(Decoration.widget({ widget: new Remedy(mistake, mistake === current), side: -1 }).range(to));
    const original = view.state.sliceDoc(from, to);
    const start = from + Math.max(0, original.search(/\S/));
    const end = from + (original.trimEnd() || original).length;
    const classes = `mistake${isStruck(mistake) ? " struck" : ""}${mistake === current ? " current" : ""}`;
    if (start < end) ranges.push(Decoration.mark({ class: classes }).range(start, end));
  }
  for (const { from, to } of visible(view, proof.foreign).filter(({ from, to }) => from < to)) {
    ranges.push(Decoration.mark({ class: "foreign" }).range(from, to));
    ranges.push(Decoration.widget({ widget: new ForeignNote(), side: -1 }).range(to));
  }
  return Decoration.set(ranges, true);
}

const unbroken = Decoration.mark({ class: "with-remedy", inclusiveEnd: true });

/** Keeps each correction on the line of its mistake. */
export function joinRemedies(view: EditorView): DecorationSet {
  const mistakes = visible(view, openMistakes(view.state.field(proofField)));
  const ranges = mistakes.flatMap(({ from, to }) => {
    const start = to - (/\S*\s*$/.exec(view.state.sliceDoc(from, to))?.[0].length ?? 0);
    return start < to ? unbroken.range(start, to) : [];
  });
  return Decoration.set(ranges, true);
}
