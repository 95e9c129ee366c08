/** Returns whether the browser allowed it. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

/** Plain http on another host has no `navigator.clipboard`, and a frame may be denied it. */
function copyByCommand(text: string): boolean {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("copy", fill, true);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Nothing else works there.
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill, true);
  return copied;
}
