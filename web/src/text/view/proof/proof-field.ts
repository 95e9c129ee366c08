// The editor's mistakes. Accepting or dismissing one is a step in the same history as typing.
import { invertedEffects } from "@codemirror/commands";
import { StateEffect, StateField, type EditorState } from "@codemirror/state";
import {
  isSamePlace,
  noProof,
  openMistakes,
  proofAfterEdit,
  withRestored,
  type Mistake,
  type Proof,
} from "../../layout/proof/mistakes";
import type { Stretch } from "../../layout/walk";

export const setProof = StateEffect.define<Proof>();
export const choose = StateEffect.define<Stretch>();
/** They are accepted if the text changes with it, and otherwise dismissed. */
export const settle = StateEffect.define<Mistake[]>();
const restore = StateEffect.define<Mistake[]>();

export const proofField = StateField.define<Proof>({
  create: () => noProof,
  update(before, { effects, docChanged, changes, startState, newDoc }) {
    let proof = docChanged ? proofAfterEdit(before, changes, startState.doc, newDoc) : before;
    for (const effect of effects) {
      if (effect.is(setProof)) proof = effect.value;
      if (effect.is(restore)) proof = withRestored(proof, effect.value);
      if (effect.is(settle) && !docChanged)
        proof = { ...proof, dismissed: [...proof.dismissed, ...effect.value.map(({ from, to }) => ({ from, to }))] };
    }
    return proof;
  },
});

/** Until the caret moves. A caret alone cannot tell a word's mistake from a comma that is missing after it. */
const chosenField = StateField.define<Stretch | null>({
  create: () => null,
  update: (place, { effects, selection, docChanged }) =>
    effects.find((effect) => effect.is(choose))?.value ?? (selection || docChanged ? null : place),
});

export function currentMistake(state: EditorState): Mistake | undefined {
  const [chosen, { head }] = [state.field(chosenField), state.selection.main];
  const touched = openMistakes(state.field(proofField)).filter(({ from, to }) => from <= head && head <= to);
  return touched.find((mistake) => chosen && isSamePlace(mistake, chosen)) ?? touched[0];
}

export const proofState = [
  proofField,
  chosenField,
  invertedEffects.of(({ effects }) =>
    effects.flatMap((effect) => {
      if (effect.is(settle)) return restore.of(effect.value);
      return effect.is(restore) ? settle.of(effect.value) : [];
    }),
  ),
];
