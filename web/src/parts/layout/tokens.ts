import type { Token, TreeCondition } from "../../api/types";

/** From bytes, since a character may be split over tokens. */
export function textOfTokens(tokens: Token[]): string {
  const bytes = Uint8Array.from(tokens.flatMap((token) => token.bytes));
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

/** A line ends with each token that holds a line break. */
export function splitIntoLines(tokens: Token[]): Token[][] {
  const lines: Token[][] = [[]];
  for (const token of tokens) {
    lines.at(-1)?.push(token);
    if (token.bytes.includes(0x0a)) lines.push([]);
  }
  return lines.filter((line) => line.length > 0);
}

/** Text that ends where the branches begin. In a chat that is the assistant's turn, and not the user's prompt. */
export function textBeforeBranches(tree: TreeCondition): string {
  // A character has at most four pieces.
  return tree.chat ? textOfTokens(tree.prompt_tokens.slice(-4)) : tree.prompt;
}

export type TokenKey = number | string;

/** Tells apart the tokens at one place, also where a server gives no ids. */
export function tokenKey({ token_id, bytes }: Pick<Token, "token_id" | "bytes">): TokenKey {
  return token_id ?? bytes.join();
}

/** The text of a token that can stand alone; null for a special token or part of a character. */
export function insertableText(token: { text: string; special: boolean }): string | null {
  return token.special || token.text.includes("\ufffd") ? null : token.text;
}
