// Word lists in an address. A built-in list is its name, and any other is its name, a line break and its content.
import type { ChosenList } from "../../api/word-lists";

export function appendLists(query: URLSearchParams, lists: ChosenList[]): void {
  for (const list of lists) query.append("list", typeof list === "string" ? list : `${list.name}\n${list.content}`);
}

export function readLists(query: URLSearchParams): ChosenList[] {
  return [...new Set(query.getAll("list"))].map((text) => {
    const end = text.indexOf("\n");
    return end < 0 ? text : { name: text.slice(0, end), content: text.slice(end + 1) };
  });
}
