// What was last typed in Text, which the page opens with. There is one draft, whichever window or tab it came from.
import { listVersions, loadDraft, saveDraft } from "../../api/history";
import { readAddress } from "./address";
import type { Entry, Mark } from "./entry.svelte";
import { Saving } from "./saving.svelte";

interface Draft {
  fragment: string;
  mark: Mark;
}

let latest: Draft | null | undefined;
const saving = new Saving(() => saveDraft(latest ?? null));

/** Null for an empty editor. */
export function keepDraft(entry: Entry | null): void {
  const draft = entry && { fragment: entry.address, mark: { id: entry.id, view: entry.view, typed: entry.typed } };
  if (JSON.stringify(draft) === JSON.stringify(latest)) return;
  latest = draft;
  saving.request();
}

/** Null if there is none, or if all of it was in a run that has been deleted. */
export async function loadLiveDraft(): Promise<Draft | null> {
  const reply = await loadDraft();
  const draft = "error" in reply ? null : (reply.draft as Draft | null);
  if (!draft) return null;
  const { run } = readAddress(draft.fragment);
  if (run && !("input" in (draft.mark.typed ?? {})) && "error" in (await listVersions(run))) return null;
  return { ...draft, mark: { ...draft.mark, settings: undefined } };
}
