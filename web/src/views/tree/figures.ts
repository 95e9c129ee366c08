import type { TreeCondition } from "../../api/types";
import { pathTo, splitIntoBranches, type Branch, type Branching } from "../../layout/branches";
import { showsAt } from "../../layout/detail";
import { proseGlyphs, readsRightToLeft, type Glyph } from "../../layout/glyphs";
import { counted } from "../../layout/numbers";
import { layOutTree, rowHeight, type Band } from "../../layout/tree-layout";
import { fonts, glyphsWidth, type Measure } from "../../layout/type";

export interface Selection {
  condition: number;
  node: number;
}

/** A condition that has begun. */
export interface Subject extends Branching {
  index: number;
  /** The prompt as the model read it, with any start token. */
  caption: Glyph[];
  rightToLeft: boolean;
}

export interface Figure {
  subject: Subject;
  bands: Band[];
  shows: (branch: Branch) => boolean;
  width: number;
  /** Room for the prompt before the first line; 0 if it stands above, to leave a long tree the whole width. */
  indent: number;
}

/** The condition's dot before the prompt, and the gap after it. */
const captionChrome = 16 + 8;
const typicalTokenWidth = 48;
export const bandGap = 22;

export function bandsHeight(bands: Band[]): number {
  return bands.reduce((height, band) => height + band.rows * rowHeight + bandGap, -bandGap);
}

export function nodeElementId({ condition, node }: Selection): string {
  return `token-${condition}-${node}`;
}

/** A long prompt would push its tree out of sight, so its middle is counted and not shown. */
function promptGlyphs(prompt: string): Glyph[] {
  const characters = Array.from(prompt);
  const [head, tail] = [100, 200];
  const middle = characters.length - head - tail;
  if (middle < head) return proseGlyphs(prompt);
  return [
    ...proseGlyphs(characters.slice(0, head).join("")),
    { kind: "tag", text: counted(middle, "more character") },
    ...proseGlyphs(characters.slice(-tail).join("")),
  ];
}

/** Lays out the trees of one run, and remembers the results, so that only a tree that changed is drawn again. */
export class Figures {
  readonly #subjects = new WeakMap<TreeCondition, Subject>();
  readonly #figures = new WeakMap<Subject, { key: string; figure: Figure }>();

  constructor(readonly measure: Measure) {}

  subjects(conditions: (TreeCondition | null)[]): Subject[] {
    return conditions.flatMap((tree, index) => {
      if (!tree) return [];
      const starts = tree.prompt_tokens
        .slice(0, tree.start_tokens)
        .map(({ text, special }): Glyph[] => (special ? [{ kind: "tag", text }] : proseGlyphs(text)));
      const subject = this.#subjects.get(tree) ?? {
        ...splitIntoBranches(tree),
        index,
        caption: [...starts.flat(), ...promptGlyphs(tree.prompt)],
        rightToLeft: readsRightToLeft(tree.prompt),
      };
      this.#subjects.set(tree, subject);
      return [subject];
    });
  }

  /** A selected token is drawn even where `shortest` would hide its branch. */
  layOut(subjects: Subject[], view: { width: number; shortest: number; selection?: Selection | null }): Figure[] {
    const { width, shortest, selection } = view;
    const captionWidths = subjects.map(({ caption }) => glyphsWidth(caption, fonts.word, this.measure));
    const widest = Math.ceil(Math.max(...captionWidths)) + captionChrome;
    // Judged from the request and not the result, so that the prompt stays where it is while the tree grows.
    const expectedWidth = typicalTokenWidth * (Math.max(...subjects.map(({ tree }) => tree.length)) + 3);
    const indent = widest <= Math.min(width / 3, width - expectedWidth) ? widest : 0;

    return subjects.map((subject) => {
      const hidden = subject.index === selection?.condition ? hiddenLeaf(subject, selection.node, shortest) : null;
      const key = [width, indent, shortest, hidden].join();
      const known = this.#figures.get(subject);
      if (known?.key === key) return known.figure;
      const shows = showsAt(shortest, hidden === null ? undefined : pathTo(subject.tree, hidden));
      const bands = layOutTree(subject, { width, indent, measure: this.measure, shows });
      const figure = { subject, bands, shows, width, indent };
      this.#figures.set(subject, { key, figure });
      return figure;
    });
  }
}

export function branchOf({ branches }: Branching, id: number): Branch | undefined {
  return branches.find((branch) => branch.nodes.some((node) => node.id === id));
}

function hiddenLeaf(subject: Subject, id: number, shortest: number): number | null {
  const branch = branchOf(subject, id);
  return branch && !showsAt(shortest)(branch) ? branch.leaf.id : null;
}
