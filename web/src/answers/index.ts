import { defineView } from "../parts/state/view-state.svelte";
import { AnswersState } from "./state.svelte";
import AnswersTab from "./AnswersTab.svelte";

export default defineView(AnswersState, AnswersTab);
