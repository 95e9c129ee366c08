import { closeSearchPanel, findNext, findPrevious, search } from "@codemirror/search";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { mount, unmount } from "svelte";
import FindBox from "./FindBox.svelte";

/** The browser's Find cannot see the lines that are not drawn. `currentState` must be reactive. */
export function findPanel(currentState: () => EditorState): Extension {
  return [
    search({
      literal: true,
      scrollToMatch: (range) => EditorView.scrollIntoView(range, { yMargin: 80 }),
      createPanel(view) {
        const dom = document.createElement("div");
        const box = mount(FindBox, { target: dom, props: { view, currentState } });
        return { dom, top: true, mount: () => dom.querySelector("input")?.select(), destroy: () => void unmount(box) };
      },
    }),
    keymap.of([
      { key: "F3", run: findNext, shift: findPrevious, scope: "editor search-panel" },
      { key: "Mod-g", run: findNext, shift: findPrevious, scope: "editor search-panel" },
      // Otherwise Escape would also stop the scoring.
      { key: "Escape", run: closeSearchPanel, scope: "editor search-panel", stopPropagation: true },
    ]),
  ];
}
