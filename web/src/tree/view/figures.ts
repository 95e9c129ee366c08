import { pathTo, type Branch, type Branching } from "../layout/branches";
import { showsAt } from "../layout/detail";
import { layOutTree, rowHeight, type Band } from "../layout/tree-layout";
import { fonts, type Measure } from "../../parts/layout/type";
import { labelInset } from "../layout/words";
import { leadWidth, roleWidth, settingOf } from "./caption";
import type { Subject } from "./subjects";

export interface Selection {
  condition: number;
  node: number;
}

export interface Figure {
  subject: Subject;
  bands: Band[];
  shows: (branch: Branch) => boolean;
  width: number;
  /** Room for the prompt before the first line; 0 if it stands above, to leave a long tree the whole width. */
  indent: number;
}

/** Before a prompt is its condition's dot, and after it a gap. */
const dotRoom = 16;
const captionGap = 8;
const typicalTokenWidth = 48;
/** Finding the legible detail and Fit each try several layouts, and the one that they choose is among them. */
const mostRememberedNodes = 10_000;
export const bandGap = 22;

export function bandsHeight(bands: Band[]): number {
  return bands.reduce((height, band) => height + band.rows * rowHeight + bandGap, -bandGap);
}

export function nodeElementId({ condition, node }: Selection): string {
  return `token-${condition}-${node}`;
}

/** Lays out the trees of one run, and remembers the results, so that only a tree that changed is drawn again. */
export class Figures {
  readonly #figures = new WeakMap<Subject, Map<string, Figure>>();

  constructor(readonly measure: Measure) {}

  /** `selection` names a drawn node, which is shown even where `shortest` would hide its branch. */
  layOut(subjects: Subject[], view: { width: number; shortest: number; selection?: Selection | null }): Figure[] {
    const { width, shortest, selection } = view;
    const captionWidths = subjects.flatMap(({ caption, tree }) => [
      leadWidth(caption, this.measure),
      this.measure(settingOf(tree, subjects), fonts.note),
    ]);
    const widest = Math.ceil(Math.max(...captionWidths)) + dotRoom + captionGap;
    // Judged from the request and not the result, so that the prompt stays where it is while the tree grows.
    const expectedNodes = ({ tree, show, branches }: Subject) =>
      show === "matches" ? Math.max(...branches.map(({ leaf }) => pathTo(tree, leaf.id).size)) : tree.length;
    const expectedWidth = typicalTokenWidth * (Math.max(...subjects.map(expectedNodes)) + 3);
    const beside = widest <= Math.min(width / 3, width - expectedWidth) ? widest : 0;
    // With no prefill, the branches are the whole of the assistant's turn, and line up with the user's.
    const onlyRoles = subjects.every(({ caption: { lead } }) => lead.role && lead.glyphs.length === 0);
    const indent = onlyRoles ? dotRoom + roleWidth - labelInset : beside;

    return subjects.map((subject) => {
      const hidden = subject.index === selection?.condition ? hiddenLeaf(subject, selection.node, shortest) : null;
      const key = [width, indent, shortest, hidden].join();
      const known = this.#figures.get(subject) ?? new Map<string, Figure>();
      const same = known.get(key);
      if (same) return same;
      const shows = showsIn(subject, shortest, hidden === null ? [] : pathTo(subject.tree, hidden));
      const bands = layOutTree(subject, { width, indent, measure: this.measure, shows });
      const figure = { subject, bands, shows, width, indent };
      if (known.size * subject.tree.nodes.length > mostRememberedNodes) known.clear();
      this.#figures.set(subject, known.set(key, figure));
      return figure;
    });
  }
}

export function branchOf({ branches }: Branching, id: number): Branch | undefined {
  return branches.find((branch) => branch.nodes.some((node) => node.id === id));
}

function showsIn({ show, pinned }: Subject, shortest: number, selected: Iterable<number> = []): Figure["shows"] {
  const revealed = new Set([...pinned, ...selected]);
  if (show === "all") return showsAt(shortest, revealed);
  return ({ isTop, nodes }) => show === "matches" || isTop || revealed.has(nodes[0]?.id ?? 0);
}

function hiddenLeaf(subject: Subject, id: number, shortest: number): number | null {
  const branch = branchOf(subject, id);
  return branch && !showsIn(subject, shortest)(branch) ? branch.leaf.id : null;
}
