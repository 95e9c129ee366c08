/** How the trees are drawn. None of it needs the server. */
export interface Display {
  nodes: "tokens" | "words";
  /** With a word list: everything, the branches that lead to a match, or the matches alone. */
  show: "all" | "branches" | "matches";
  coverage: boolean;
  sideBySide: boolean;
}

export const defaultDisplay: Display = { nodes: "tokens", show: "all", coverage: false, sideBySide: false };
