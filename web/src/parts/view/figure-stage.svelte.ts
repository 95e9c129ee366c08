import { flushSync } from "svelte";

export interface StagedFigure {
  drawing: HTMLElement;
  /** The legend and what is left out, under the drawing. */
  key: HTMLElement;
}

/** Around an exported picture, in pixels. */
export const figureMargin = 12;

/** Where the view on the screen draws itself once more, whole and on white, for as long as an export reads it. */
class FigureStage {
  wanted = $state(false);
  figure: StagedFigure | null = null;
  /** The width inside the margins, if a script has chosen one. A view then lays out for it, and not for its pane. */
  room = $state<number | null>(null);

  /** Null if no view has a picture. The browser never paints the figure, since it is gone when this returns. */
  read<Result>(reader: (figure: StagedFigure) => Result): Result | null {
    try {
      flushSync(() => (this.wanted = true));
      return this.figure && reader(this.figure);
    } finally {
      flushSync(() => (this.wanted = false));
    }
  }
}

export const figureStage = new FigureStage();
