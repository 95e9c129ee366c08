import { history, historyKeymap, insertNewline, isolateHistory, standardKeymap, undoDepth } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import { EditorSelection, EditorState, Transaction } from "@codemirror/state";
import { Direction, EditorView, highlightSpecialChars, keymap, placeholder } from "@codemirror/view";
import { focusAt } from "../layout/focus";
import type { Colouring } from "../layout/measures";
import { allPending, noProof, openMistakes, type Proof } from "../layout/proof/mistakes";
import { noScores, type Scores } from "../layout/scores";
import { findPanel } from "./find-panel";
import { highlights, inspectedUnit, scoresField, setColouring, setScores } from "./highlights";
import { proofKeys } from "./proof/commands";
import { currentMistake, proofField, setProof } from "./proof/proof-field";
import { walkingKeys } from "./walking-keys";

/** A click inspects the character under the pointer, on whichever side of it the caret lands. */
const pointAtCharacter = EditorView.domEventHandlers({
  click(event, view) {
    const { empty, head } = view.state.selection.main;
    const caret = view.coordsAtPos(head, 1);
    if (!empty || !caret) return;
    const isAfter =
      event.clientY >= caret.top - 8 && event.clientX >= caret.left === (view.textDirectionAt(head) === Direction.LTR);
    view.dispatch({ selection: EditorSelection.create([EditorSelection.cursor(head, isAfter ? 1 : -1)]) });
  },
});

/** In UTF-16 units. */
export interface EditSize {
  removed: number;
  inserted: number;
}

/** The text with its scores. It outlives the tab, so that the undo history does too. */
export class Editor {
  readonly #findPanel = findPanel(() => this.#state);
  #state: EditorState = $state.raw(EditorState.create({ extensions: [highlights, this.#findPanel] }));
  readonly text = $derived(this.#state.doc);
  readonly scores = $derived(this.#state.field(scoresField));
  readonly #unit = $derived(inspectedUnit(this.#state));
  readonly focus = $derived(focusAt(this.scores, this.#unit));
  readonly proof = $derived(this.#state.field(proofField));
  readonly mistakes = $derived(openMistakes(this.proof));
  /** The one at the caret. */
  readonly mistake = $derived(currentMistake(this.#state));
  readonly canUndo = $derived(undoDepth(this.#state) > 0);
  readonly view: EditorView;

  readonly readOnly: boolean;

  /** Without `onedit` the text cannot be changed, but still has a caret. */
  constructor(onedit?: (size: EditSize) => void) {
    this.readOnly = !onedit;
    this.view = new EditorView({
      extensions: [
        highlights,
        history(),
        proofKeys,
        walkingKeys,
        this.#findPanel,
        EditorState.readOnly.of(this.readOnly),
        keymap.of([{ key: "Enter", run: insertNewline, shift: insertNewline }, ...standardKeymap, ...historyKeymap]),
        highlightSpecialChars(),
        this.readOnly ? [] : placeholder("Type or paste a text, or drop a file here"),
        pointAtCharacter,
        EditorView.lineWrapping,
        EditorView.perLineTextDirection.of(true),
        EditorView.contentAttributes.of({ "aria-label": "Text", tabindex: "0" }),
        // The tab opens a dropped file itself, to check its encoding.
        EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
        EditorView.updateListener.of(({ state, docChanged, changes }) => {
          this.#state = state;
          if (!docChanged) return;
          let removed = 0;
          changes.iterChangedRanges((from, to) => (removed += to - from));
          onedit?.({ removed, inserted: changes.newLength - changes.length + removed });
        }),
      ],
    });
  }

  updateScores(change: (scores: Scores) => Scores): void {
    this.view.dispatch({ effects: setScores.of(change(this.view.state.field(scoresField))) });
  }

  updateProof(change: (proof: Proof, length: number) => Proof): void {
    const { state } = this.view;
    this.view.dispatch({ effects: setProof.of(change(state.field(proofField), state.doc.length)) });
  }

  colour(colouring: Colouring): void {
    this.view.dispatch({ effects: setColouring.of(colouring) });
  }

  /** Puts another text in place of this one, as a step that can be undone unless it is the first text. */
  load(text: string): void {
    const { state } = this.view;
    const next = state.toText(text);
    if (state.doc.eq(next)) return;
    const proof = allPending({ ...noProof, isShown: state.field(proofField).isShown }, next.length);
    this.view.dispatch({
      changes: { from: 0, to: state.doc.length, insert: text },
      selection: { anchor: 0 },
      effects: [setScores.of(noScores(state.field(scoresField).models.length)), setProof.of(proof)],
      annotations: [
        isolateHistory.of("full"),
        Transaction.addToHistory.of(state.doc.length > 0 || undoDepth(state) > 0),
      ],
      scrollIntoView: true,
    });
  }

  /** One step of undo, whatever was typed just before. */
  replace(change: { from: number; to: number; insert: string }): void {
    const changes = this.view.state.changes(change);
    const selection = { anchor: changes.mapPos(change.to, 1) };
    this.view.dispatch({ changes, selection, annotations: isolateHistory.of("full"), scrollIntoView: true });
    this.view.focus();
  }

  /** Inspects what ends at `position`. */
  goTo(position: number): void {
    this.view.dispatch({
      selection: { anchor: position },
      effects: EditorView.scrollIntoView(position, { y: "center" }),
    });
    this.view.focus();
  }

  /** Inspects what begins at `position`, and leaves the focus where it is. */
  inspect(position: number): void {
    this.view.dispatch({
      selection: EditorSelection.create([EditorSelection.cursor(Math.min(position, this.text.length), 1)]),
      scrollIntoView: true,
    });
  }

  find(): void {
    openSearchPanel(this.view);
  }

  scrollTo(position: number): void {
    this.view.dispatch({ effects: EditorView.scrollIntoView(position, { y: "center" }) });
  }

  /** The stretch of the text that is on screen. */
  shown(): { from: number; to: number } {
    const { top, bottom, left, right } = this.view.scrollDOM.getBoundingClientRect();
    return {
      from: this.view.posAtCoords({ x: left, y: top }, false),
      to: this.view.posAtCoords({ x: right, y: bottom }, false),
    };
  }
}
