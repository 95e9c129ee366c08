import { applyStatusEvent, endedWith, newStatus, type RunStatus } from "../api/run-status";
import type { ChatText, TreeCondition, TreeDocument, TreeEvent } from "../api/types";

/** All that a stream has said so far. */
export interface TreeRun extends RunStatus {
  /** From the request, since a condition has these only as part of its tokens. */
  chatText: ChatText;
  /** By condition; null for one that has not begun. */
  conditions: (TreeCondition | null)[];
  document: TreeDocument | null;
}

/** The documents of the requests that add to trees which are already drawn. */
export type Annotations = Partial<Record<"keywords" | "sentiment", TreeDocument>>;

export const newTreeRun: TreeRun = {
  ...newStatus,
  chatText: { system: "", messages: [], prefill: "" },
  conditions: [],
  document: null,
};

function grow(tree: TreeCondition, step: Extract<TreeEvent, { event: "step" }>): TreeCondition {
  const nodes = tree.nodes.concat(step.nodes);
  for (const change of step.changes) {
    const node = nodes[change.id];
    if (node) nodes[change.id] = { ...node, ...change };
  }
  return { ...tree, nodes };
}

/** Leaves `run` as it was, and shares what did not change, so that only changed trees are laid out again. */
export function applyTreeEvent(run: TreeRun, event: TreeEvent): TreeRun {
  switch (event.event) {
    case "tree": {
      const conditions = Array.from({ length: event.count }, (_, index) => run.conditions[index] ?? null);
      conditions[event.index] = event.condition;
      return { ...run, runsAhead: 0, progress: null, conditions };
    }
    case "step":
      return {
        ...run,
        conditions: run.conditions.map((tree, index) => (tree && index === event.index ? grow(tree, event) : tree)),
      };
    case "document":
      return { ...endedWith(run, event.document), conditions: event.document.conditions };
    default:
      return applyStatusEvent(run, event);
  }
}

/** The steps that a tree has taken. Nodes arrive in order of depth. */
export function stepsTaken(tree: TreeCondition): number {
  return tree.nodes.at(-1)?.depth ?? 0;
}
