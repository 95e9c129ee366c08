import { defineView } from "../parts/state/view-state.svelte";
import { TextState } from "./state.svelte";
import TextTab from "./TextTab.svelte";

export default defineView(TextState, TextTab);
