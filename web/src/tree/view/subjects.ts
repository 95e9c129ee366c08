import type { ChatText, TreeCondition, TreeNode } from "../../api/types";
import { splitIntoBranches, type Branching } from "../layout/branches";
import { asMatches, asTokens, asWords, drawnNodes } from "../layout/condense";
import { readsRightToLeft } from "../../parts/layout/glyphs";
import { captionOf, type Caption } from "./caption";
import type { Display } from "./display";

/** A condition that has begun. Its `tree` is the one that is drawn, whose nodes may each be several tokens. */
export interface Subject extends Branching {
  index: number;
  caption: Caption;
  /** The text that the branches continue: the prompt, or in a chat the prefill. */
  lead: string;
  rightToLeft: boolean;
  /** The tree of tokens, to which selections, edits and the server's findings refer. */
  source: Branching;
  /** By drawn node, its tokens; and by token, its drawn node. */
  covers: TreeNode[][];
  drawn: Map<number, number>;
  show: Display["show"];
  /** The drawn nodes that lead to a match, or unless it is collapsed to an edit. Detail never hides them. */
  pinned: Set<number>;
}

type Shape = Pick<Display, "nodes" | "show">;

function withAncestors(tree: TreeCondition, ids: number[]): Set<number> {
  const found = new Set(ids);
  // A set's iterator reaches what is added on the way.
  for (const id of found) found.add(tree.nodes[id]?.parent ?? 0);
  return found;
}

function subjectOf(tokens: TreeCondition, index: number, chatText: ChatText, shape: Shape): Subject {
  const source = splitIntoBranches(tokens);
  const prefill = tokens.prefill ?? chatText.prefill;
  const show = tokens.matches ? shape.show : "all";
  const { tree, covers } =
    show === "matches" ? asMatches(source) : shape.nodes === "words" ? asWords(source) : asTokens(tokens);
  const drawn = drawnNodes(covers);
  const matched = (tokens.matches ?? []).flatMap((match) => drawn.get(match.node) ?? []);
  const edited = show === "all" ? tree.nodes.filter((node) => node.edit !== null).map((node) => node.id) : [];
  return {
    ...(tree === tokens ? source : splitIntoBranches(tree)),
    index,
    caption: captionOf(tokens, chatText),
    lead: tokens.chat ? prefill : tokens.prompt,
    rightToLeft: readsRightToLeft((tokens.chat ? prefill : "") + tokens.prompt),
    source,
    covers,
    drawn,
    show,
    pinned: withAncestors(tree, [...matched, ...edited]),
  };
}

/** Remembers each tree's subject, so that only a tree that changed is laid out again. */
export class Subjects {
  readonly #known = new WeakMap<TreeCondition, { key: string; subject: Subject }>();

  of(conditions: (TreeCondition | null)[], chatText: ChatText, shape: Shape): Subject[] {
    const key = [shape.nodes, shape.show].join();
    return conditions.flatMap((tree, index) => {
      if (!tree) return [];
      const known = this.#known.get(tree);
      const subject = known?.key === key ? known.subject : subjectOf(tree, index, chatText, shape);
      this.#known.set(tree, { key, subject });
      return [subject];
    });
  }
}
