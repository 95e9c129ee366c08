import { defineView } from "../parts/state/view-state.svelte";
import { SamplesState } from "./state.svelte";
import SamplesTab from "./SamplesTab.svelte";

export default defineView(SamplesState, SamplesTab);
