// The user's dictionary, which this browser keeps. A dictionary is a text with a word on each line.
const key = "otherwords dictionary";

const wordsOf = (dictionary: string) => dictionary.split(/[\s,]+/).filter(Boolean);

/** Empty where the browser refuses storage. The words then last as long as the text does. */
function keptWords(): string[] {
  try {
    return wordsOf(localStorage.getItem(key) ?? "");
  } catch {
    return [];
  }
}

export function withOwnWords(dictionary: string): string {
  const known = new Set(wordsOf(dictionary));
  const added = keptWords().filter((word) => !known.has(word));
  return added.length ? [...known, ...added].join("\n") : dictionary;
}

/** Keeps only the difference, since a document may have brought words that are not the user's. */
export function keepChange(before: string, after: string): void {
  const [old, now] = [new Set(wordsOf(before)), new Set(wordsOf(after))];
  const kept = keptWords().filter((word) => now.has(word) || !old.has(word));
  try {
    localStorage.setItem(key, [...new Set([...kept, ...[...now].filter((word) => !old.has(word))])].join("\n"));
  } catch {
    // As in `keptWords`.
  }
}
