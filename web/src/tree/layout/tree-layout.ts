// Sets a tree like text. Branches flow along the line and wrap into bands; within a band, a branch hangs below the
// one it forks from. Later forks are placed first and sit nearer, so that no connector crosses anything.
// x runs in the reading direction.
import type { TreeNode } from "../../api/types";
import { endNote, noteSeparator, type Branch, type Branching } from "./branches";
import { textBeforeBranches } from "../../parts/layout/tokens";
import { Rows } from "./rows";
import { fonts, type Font, type Measure } from "../../parts/layout/type";
import { groupIntoWords, type Word } from "./words";

export const rowHeight = 46;
/** From the top of a row to its line. Words are above it, and percentages below. */
export const lineOffset = 26;
/** How far a branch starts after its fork: the radius of the connector's bend. */
export const forkIndent = 6;
/** The key that pairs the two ends of a wrapped branch, and the room kept for it at each side. */
export const keyWidth = 20;
const keyMargin = 28;
/** Room for the mark at a branch's end. */
export const endWidth = 12;
export const minimumWidth = 296;
/** How far a word may move, and the line under one of its pieces stretch, to let twigs share a row. */
const mostShift = 52;
const mostStretch = 28;
const noteGap = 4;

export interface Cell {
  node: TreeNode;
  percent: string;
  x: number;
  end: number;
  /** Whether branches that begin in this token's place are hidden. */
  hidesForks: boolean;
}

/** The part of a branch that lies in one band. */
export interface Run {
  branch: Branch;
  font: Font;
  row: number;
  x: number;
  end: number;
  words: (Word & { x: number })[];
  cells: Cell[];
  /** The row that its connector comes down from. */
  forkRow: number | null;
  /** The key shown where it comes from the band above, and where it goes on in the band below. */
  keyBefore: string | null;
  keyAfter: string | null;
  /** One line, or two. */
  note: string | null;
}

export interface Band {
  runs: Run[];
  rows: number;
}

export interface TreeLayoutOptions {
  width: number;
  /** Where the first band starts, leaving room for the prompt. */
  indent: number;
  measure: Measure;
  shows: (branch: Branch) => boolean;
}

/** A branch from its word `from` onwards. */
interface Remainder {
  branch: Branch;
  from: number;
  key: string | null;
}

export function lineWidth(logprob: number): number {
  return 1.25 + 5 * Math.exp(logprob);
}

class TreeSetter {
  readonly #words = new Map<Branch, Word[]>();

  #keysUsed = 0;

  constructor(
    private readonly branching: Branching,
    private readonly options: TreeLayoutOptions,
  ) {}

  bands(): Band[] {
    const bands: Band[] = [];
    let waiting = this.branching.branches.slice(0, 1).map((branch): Remainder => ({ branch, from: 0, key: null }));
    while (waiting.length) {
      const band = { runs: [] as Run[], rows: new Rows(), wrapped: [] as Remainder[] };
      const place = (remainder: Remainder, x: number, forkRow: number | null) => {
        const run = this.#flow(remainder, x, forkRow);
        const start = forkRow === null ? 0 : x - forkIndent;
        run.row = band.rows.takeBelow(start, run.keyAfter ? this.options.width : run.end + this.#tail(run.branch));
        for (let row = (forkRow ?? run.row) + 1; row < run.row; row++) band.rows.take(row, start - 1, start + 1);
        band.runs.push(run);
        if (run.keyAfter) {
          band.wrapped.push({ branch: run.branch, from: remainder.from + run.words.length, key: run.keyAfter });
        }
        for (const cell of [...run.cells].reverse()) {
          for (const branch of this.#forks(run.branch, cell.node)) {
            place({ branch, from: 0, key: null }, cell.x + forkIndent, run.row);
          }
        }
      };
      for (const remainder of waiting) place(remainder, bands.length ? keyMargin : this.options.indent, null);
      this.#addNotes(band.runs, band.rows);
      bands.push({ runs: band.runs, rows: band.rows.count });
      waiting = band.wrapped;
    }
    return bands;
  }

  /** Takes as many of the branch's words as fit on the line. */
  #flow({ branch, from, key }: Remainder, start: number, forkRow: number | null): Run {
    const all = this.#wordsOf(branch);
    const words: Run["words"] = [];
    const twigEnds: number[] = [];
    let end = start;
    for (let index = from, word = all[index]; word; word = all[++index]) {
      const spaced = this.#clearTwigs(branch, word, end, twigEnds);
      // A word wraps together with the first words of its alternatives, unless it is alone on the line.
      const reach = spaced.pieces.flatMap(({ node, offset }) =>
        this.#forks(branch, node).map((fork) => offset + forkIndent + this.#roomFor(fork)),
      );
      const room = Math.max(spaced.width + this.#roomAfter(branch, index), ...(words.length ? reach : []));
      if (spaced.x + room > this.options.width && (words.length || !key)) break;
      words.push(spaced);
      end = spaced.x + spaced.width;
    }

    const starts = words.flatMap((word) => word.pieces.map((piece) => ({ ...piece, x: word.x + piece.offset })));
    const cells = starts.map(({ node, percent, x }, index) => ({
      node,
      percent,
      x,
      end: starts[index + 1]?.x ?? end,
      hidesForks: branch.forks.get(node.id)?.some((fork) => !this.options.shows(fork)) ?? false,
    }));
    const keyAfter = from + words.length < all.length ? (key ?? this.#newKey(branch)) : null;
    const font = fontOf(branch);
    return { branch, font, row: 0, x: start, end, words, cells, forkRow, keyBefore: key, keyAfter, note: null };
  }

  /**
   * Places a word at `start`, or a little later if its alternatives can then share rows with the twigs before them.
   * A word moves whole for its first fork; for later ones only its line is stretched. Adds its twigs to `twigEnds`.
   */
  #clearTwigs(branch: Branch, word: Word, start: number, twigEnds: number[]): Run["words"][number] {
    let x: number | undefined;
    let stretch = 0;
    const pieces = word.pieces.map((piece) => {
      const forks = this.#forks(branch, piece.node);
      if (forks.length) {
        const most = x === undefined ? mostShift : Math.min(mostStretch, mostShift - stretch);
        const from = (x ?? start) + piece.offset + stretch;
        const extra = Math.max(0, ...twigEnds.map((twigEnd) => twigEnd - from).filter((needed) => needed <= most));
        if (x === undefined) x = start + extra;
        else stretch += extra;
        const ends = forks.map((fork) => from + extra + forkIndent + this.#twigWidth(fork));
        // A twig that passes under these gains nothing from being cleared, unless they are cleared too.
        for (const [index, twigEnd] of twigEnds.entries()) {
          if (twigEnd > from + extra + 1) twigEnds[index] = Math.max(twigEnd, ...ends);
        }
        twigEnds.push(...ends);
      }
      return { ...piece, offset: piece.offset + stretch };
    });
    return { ...word, pieces, x: x ?? start, width: word.width + stretch };
  }

  /**
   * Beams have room set aside for their notes on two lines, and use one if they all can. A dropped branch has a note
   * only where it costs no room, and a single token has none.
   */
  #addNotes(runs: Run[], rows: Rows): void {
    const ending = runs.filter((run) => !run.keyAfter);
    const fitsOneLine = ({ branch, row, end }: Run) => {
      const noteEnd = end + endWidth + this.#noteWidth([this.#noteLines(branch).join(noteSeparator)]);
      return noteEnd <= this.options.width && rows.isFree(row, end + this.#tail(branch), noteEnd + forkIndent);
    };
    const stacked = ending.some((run) => run.branch.role !== "dropped" && !fitsOneLine(run));
    for (const run of ending) {
      const dropped = run.branch.role === "dropped";
      if (dropped && (run.branch.nodes.length < 2 || !fitsOneLine(run))) continue;
      run.note = this.#noteLines(run.branch).join(stacked && !dropped ? "\n" : noteSeparator) || null;
    }
  }

  /** Short twigs come first, since they fit above a long branch for nothing. Beams follow, best first. */
  #forks(branch: Branch, node: TreeNode): Branch[] {
    const order = (fork: Branch) => (fork.role === "dropped" ? fork.nodes.length : Infinity);
    return (branch.forks.get(node.id) ?? []).filter(this.options.shows).sort((a, b) => order(a) - order(b) || 0);
  }

  #wordsOf(branch: Branch): Word[] {
    let words = this.#words.get(branch);
    if (!words) {
      words = groupIntoWords(branch.nodes, {
        font: fontOf(branch),
        measure: this.options.measure,
        maxWidth: 0.4 * this.options.width,
        before: this.#textBefore(branch),
      });
      this.#words.set(branch, words);
    }
    return words;
  }

  #textBefore(branch: Branch): string {
    const { tree } = this.branching;
    const { nodes } = tree;
    let node = nodes[branch.nodes[0]?.parent ?? 0];
    while (node && node.parent !== null && !node.added_text) node = nodes[node.parent];
    return node?.added_text || textBeforeBranches(tree);
  }

  /** What must still fit after a word: the end of its branch, or else a key. */
  #roomAfter(branch: Branch, wordIndex: number): number {
    return wordIndex === this.#wordsOf(branch).length - 1 ? this.#tail(branch) : keyMargin;
  }

  #roomFor(fork: Branch): number {
    return (this.#wordsOf(fork)[0]?.width ?? 0) + this.#roomAfter(fork, 0);
  }

  /** With room to spare for the next connector. */
  #twigWidth(branch: Branch): number {
    return this.#wordsOf(branch).reduce((sum, word) => sum + word.width, this.#tail(branch) + 2);
  }

  #tail(branch: Branch): number {
    return endWidth + (branch.role === "dropped" ? 0 : this.#noteWidth(this.#noteLines(branch)));
  }

  #noteLines(branch: Branch): string[] {
    return endNote(this.branching.tree, branch)?.split(noteSeparator) ?? [];
  }

  #noteWidth(lines: string[]): number {
    return Math.max(0, ...lines.map((line) => this.options.measure(line, fonts.note) + noteGap));
  }

  /** A final beam goes by its number, and any other branch by letters. */
  #newKey(branch: Branch): string {
    if (branch.beam !== null) return String(branch.beam + 1);
    const letter = (index: number) => String.fromCharCode(97 + (index % 26));
    const index = this.#keysUsed++ % (27 * 26);
    return index < 26 ? letter(index) : letter(Math.floor(index / 26) - 1) + letter(index);
  }
}

function fontOf(branch: Branch): Font {
  return { best: fonts.bestWord, beam: fonts.word, dropped: fonts.droppedWord }[branch.role];
}

/** `width` is at least `minimumWidth`, and `indent` at most a third of it. */
export function layOutTree(branching: Branching, options: TreeLayoutOptions): Band[] {
  return new TreeSetter(branching, options).bands();
}
