import { defineView } from "../parts/state/view-state.svelte";
import { TreeState } from "./state.svelte";
import TreeTab from "./TreeTab.svelte";

export default defineView(TreeState, TreeTab);
