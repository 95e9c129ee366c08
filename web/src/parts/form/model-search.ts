/** Whether every word of the search is in the id, in any case. */
export function matchesModel(id: string, search: string): boolean {
  const words = search.toLowerCase().split(/\s+/);
  return words.every((word) => id.toLowerCase().includes(word));
}

/** A service may have hundreds, so a server shows this many until the user searches or asks for all. */
export const firstModels = 6;
