import type { components } from "./generated/schema";
import { call } from "./client";

/** A built-in list's name, or the user's own list. */
export type ChosenList = string | OwnList;
export interface OwnList {
  name: string;
  content: string;
}
export type BuiltInList = components["schemas"]["WordLists"]["lists"][number];

export function listName(list: ChosenList): string {
  return typeof list === "string" ? list : list.name;
}

/** Null if they cannot be had. */
export async function fetchBuiltInLists(): Promise<BuiltInList[] | null> {
  const reply = await call<{ lists: BuiltInList[] }>("lists");
  return "error" in reply ? null : reply.lists;
}
