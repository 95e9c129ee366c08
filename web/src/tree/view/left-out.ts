import { stepsTaken } from "../run";
import type { TreeCondition } from "../../api/types";
import { counted, probabilityText } from "../../parts/layout/numbers";
import { describeServers } from "../../parts/view/server-notes";
import type { Figure } from "./figures";

function collapsedBranches(figures: Figure[]): string {
  const matches = figures.reduce((sum, { subject }) => sum + (subject.source.tree.matches?.length ?? 0), 0);
  const total = figures.reduce((sum, { subject }) => sum + subject.source.branches.length, 0);
  const shown = figures.reduce((sum, { subject, shows }) => sum + subject.branches.filter(shows).length, 0);
  return (
    `Collapsed to ${counted(matches, "match", "matches")} and ${figures.length > 1 ? "each" : "the"} winner: ` +
    `${shown} of ${counted(total, "branch", "branches")}.`
  );
}

function hiddenBranches(figures: Figure[], unit: string): string {
  const edited = figures.some(({ subject }) => subject.tree.nodes.some((node) => node.edit !== null));
  const origin = edited ? "that entered the beam or were added" : "that entered the beam";
  const total = figures.reduce((sum, { subject }) => sum + subject.tree.nodes.length - 1, 0);
  const hidden = figures.flatMap(({ subject, shows }) => subject.branches.filter((branch) => !shows(branch)));
  if (hidden.length === 0) return `Showing all ${counted(total, unit)} ${origin}.`;
  const shown = hidden.reduce((left, branch) => left - branch.nodes.length, total);
  const longest = hidden.reduce((most, branch) => Math.max(most, branch.nodes.length), 0);
  return (
    `Showing ${shown.toLocaleString("en")} of the ${counted(total, unit)} ${origin}; ticks mark ` +
    `${counted(hidden.length, "hidden branch", "hidden branches")} of ${longest > 1 ? "up to " : ""}${counted(longest, unit)}.`
  );
}

function probabilityOutside(trees: TreeCondition[]): string {
  const known = trees.flatMap((tree) => tree.beams_logprob ?? []);
  const bare = trees.filter((tree) => tree.ended && !tree.beams.length).length;
  const none = bare
    ? `${trees.length > 1 ? counted(bare, "tree has", "trees have") : "The tree has"} no final beam left. `
    : "";
  if (known.length === 0) return none.trim();
  const shares = new Set([Math.min(...known), Math.max(...known)].map(probabilityText));
  const beams = trees.length === 1 ? "The" : bare ? "Each other tree’s" : "Each tree’s";
  return `${none}${beams} final beams hold ${[...shares].join(" to ")} of the probability; the rest lies outside them.`;
}

function earlyEnds(trees: TreeCondition[], conditionCount: number): string[] {
  const after = (some: TreeCondition[]) => counted(Math.max(...some.map(stepsTaken)), "step");
  const stopped = trees.filter((tree) => tree.ended === "stopped" || tree.ended === null);
  const settled = trees.filter((tree) => tree.ended === "settled");
  const missing = conditionCount - trees.length;
  return [
    stopped.length ? `Cut short after ${after(stopped)}.` : "",
    missing ? `${counted(missing, "condition")} never began.` : "",
    settled.length
      ? `${trees.length > 1 ? counted(settled.length, "search", "searches") : "The search"} ended early, with enough finished beams.`
      : "",
  ];
}

/** The footer: what the picture does not show. */
export function describeLeftOut(
  figures: Figure[],
  run: { conditionCount: number; growing: boolean; unit: string },
): string {
  const trees = figures.map(({ subject }) => subject.source.tree);
  const collapsed = figures.some(({ subject }) => subject.show !== "all");
  const latest = trees.at(-1);
  if (run.growing && latest) {
    return `Step ${stepsTaken(latest)} of ${latest.length}. The best beam moves to the top when the search ends.`;
  }
  return [
    ...earlyEnds(trees, run.conditionCount),
    collapsed ? collapsedBranches(figures) : hiddenBranches(figures, run.unit),
    probabilityOutside(trees),
    describeServers(trees),
  ]
    .filter(Boolean)
    .join(" ");
}
