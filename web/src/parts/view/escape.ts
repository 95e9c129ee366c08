/** Escape belongs first to an input method, then to an open popover or a search that has text. */
export function isEscapeForView({ key, isComposing, target }: KeyboardEvent): boolean {
  const clearsSearch = target instanceof HTMLInputElement && target.type === "search" && target.value !== "";
  return key === "Escape" && !isComposing && !clearsSearch && !document.querySelector(":popover-open");
}
