/** Whether `text`, typed to follow `before`, is most likely a new word that lacks its space. */
export function wantsSpace(before: string, text: string): boolean {
  const endsOpen = /(^|\s|[\p{Ps}\p{Pi}]|(^|\s)["'`])$/u.test(before);
  const unspacedScript = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
  return !endsOpen && /^[\p{L}\p{N}\p{Sc}\p{Ps}]/u.test(text) && !unspacedScript.test(text);
}
