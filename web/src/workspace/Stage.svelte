<!-- @component Holds a view. While another shows, it stays mounted but out of the document, and so keeps all its state. -->
<script lang="ts" module>
  /** Whether the view that was last hidden took the keyboard's focus with it, as when one of its links is followed. */
  let focusLeft = false;
</script>

<script lang="ts">
  /* eslint-disable svelte/no-dom-manipulating -- Svelte places the holder, and looks only inside the content. */
  import type { Snippet } from "svelte";
  import type { Journal } from "../parts/state/journal.svelte";
  import { providePictureSettings } from "../parts/view/picture-settings.svelte";
  import { provideShown } from "../parts/view/shown";

  const { shown, journal, children }: { shown: boolean; journal: Journal; children: Snippet } = $props();

  provideShown(() => shown);
  providePictureSettings({ start: () => journal.entry.restored, keep: (settings) => journal.keepPicture(settings) });

  const patienceMs = 1000;
  let holder: HTMLElement;
  let content = $state<HTMLElement>();
  let focused: Element | null = null;
  /** The browser forgets these for elements that leave the document. */
  let scrolls: { element: Element; top: number; left: number }[] = [];

  $effect.pre(() => {
    if (shown || !content?.isConnected) return;
    scrolls = [...content.querySelectorAll(":not(svg *)")]
      .map((element) => ({ element, top: element.scrollTop, left: element.scrollLeft }))
      .filter(({ top, left }) => top || left);
    focused = content.contains(document.activeElement) ? document.activeElement : null;
    focusLeft = !!focused;
    content.remove();
  });

  $effect(() => {
    if (!shown || !content || content.isConnected) return;
    holder.append(content);
    if (focused instanceof HTMLElement && focused.isConnected) focused.focus({ preventScroll: true });
    // A picture is drawn again once it has been measured, and cannot be scrolled until then.
    const began = performance.now();
    let frames = 0;
    let frame = requestAnimationFrame(function restore() {
      for (const { element, top, left } of scrolls) element.scrollTo({ top, left });
      const isDone = ++frames > 2 && scrolls.every(({ element, top }) => Math.abs(element.scrollTop - top) < 1);
      if (!isDone && performance.now() - began < patienceMs) frame = requestAnimationFrame(restore);
    });
    return () => cancelAnimationFrame(frame);
  });

  $effect(() => {
    const main = content?.querySelector("main");
    if (!shown || !main || !focusLeft) return;
    focusLeft = false;
    if (document.activeElement !== document.body) return;
    // Only for now, or every click on the view's background would focus it.
    main.tabIndex = -1;
    main.addEventListener("blur", () => main.removeAttribute("tabindex"), { once: true });
    main.focus({ preventScroll: true });
  });
</script>

<div bind:this={holder}><div bind:this={content}>{@render children()}</div></div>

<style>
  div {
    display: contents;
  }
</style>
