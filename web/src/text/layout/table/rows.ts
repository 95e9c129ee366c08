// A document of several texts, as rows that can be searched, sorted and grouped.
import type { ScoreCondition, ScoreDocument } from "../../../api/types";

export interface Row {
  /** The line of the file, or the text's place among the others, from 1. */
  line: number;
  text: string;
  context: string;
  cells: Record<string, string>;
  /** One for each model. */
  conditions: ScoreCondition[];
}

export interface ColumnRoles {
  column: string;
  context_column: string;
  region_column: string;
}

export interface ScoredTable {
  rows: Row[];
  /** How many rows of the file these come from. Each gives one for each of its scored columns. */
  sourceRowCount: number;
  models: string[];
  columns: string[];
  /** As the table spells them. Empty where there is none. */
  roles: ColumnRoles;
  /** The columns with no role, such as item and condition. */
  labelColumns: string[];
  hasRegions: boolean;
  isProofread: boolean;
}

/** As many as have a colour and a shape of their own. */
export const mostPlottedRows = 6;

/** Where several columns were scored, this one is added to name each text's. */
const textColumn = "text column";

export function hasRows({ conditions }: ScoreDocument): boolean {
  return (
    typeof conditions[0]?.source_row === "number" || scoredTexts(conditions).length > 1 || !!conditions[0]?.regions
  );
}

export function textColumnsOf({ column, good, bad }: ScoreDocument["request"]): string[] {
  return good ? [good, bad] : [column].flat();
}

/** The ids of the models that read one text, numbered where one read it under several system messages or conversations. */
export function readerNames(text: ScoreCondition[]): string[] {
  const numbers = (["system", "messages"] as const).map((factor) => {
    const levels = text.map((condition) => JSON.stringify(condition[factor] ?? condition.levels?.[factor]));
    const distinct = [...new Set(levels)];
    const name = factor === "system" ? "system" : "conversation";
    return levels.map((level) => (distinct.length > 1 ? ` · ${name} ${distinct.indexOf(level) + 1}` : ""));
  });
  const ids = text.map(({ model }) => model.id);
  return new Set(ids).size === ids.length
    ? ids
    : ids.map((id, index) => id + numbers.map((own) => own[index]).join(""));
}

export function tableOf({ request, conditions }: ScoreDocument): ScoredTable {
  const rows = scoredTexts(conditions).map((conditions, index): Row => {
    const { source_row, prompt = "", context = "", values = {}, column } = conditions[0] ?? {};
    return {
      line: source_row ?? index + 1,
      text: prompt,
      context,
      cells: column ? { ...values, [textColumn]: column } : values,
      conditions,
    };
  });
  const labels = [...new Set(rows.flatMap(({ cells }) => Object.keys(cells)))];
  // Joined rows have columns that their text as a whole lacks.
  const columns = [...new Set([...Object.keys(conditions[0]?.regions?.[0]?.values ?? {}), ...labels])].filter(
    (column) => column !== textColumn,
  );
  const textColumns = textColumnsOf(request);
  const spelled = (name: string) =>
    columns.find((column) => column === name) ??
    columns.find((column) => column.toLowerCase() === name.trim().toLowerCase());
  const bare = (text = "") =>
    request.region_mark ? text.replaceAll(request.region_mark, "").replace(/\s/g, "") : text;
  const holdsTexts = (column: string) => rows.every(({ cells, text }) => bare(cells[column]) === bare(text));
  const roles = {
    column: spelled(textColumns[0] ?? "") ?? columns.find(holdsTexts) ?? "",
    context_column: spelled(request.context_column) ?? "",
    region_column: spelled(request.region_column) ?? "",
  };
  return {
    rows,
    sourceRowCount: new Set(rows.map(({ line }) => line)).size,
    models: readerNames(rows[0]?.conditions ?? []),
    columns,
    roles,
    labelColumns: labels.filter((column) => ![...Object.values(roles), ...textColumns.map(spelled)].includes(column)),
    hasRegions: conditions.some(({ region }) => region),
    isProofread: conditions.some(({ corrections }) => corrections),
  };
}

export function hasSeveralTextColumns({ rows, sourceRowCount }: ScoredTable): boolean {
  return rows.length > sourceRowCount;
}

/** The places of the rows that have each word of the search in some cell, in any case. */
export function rowsFound(rows: Row[], search: string): number[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return rows.flatMap(({ text, cells }, index) => {
    const all = words.length ? [text, ...Object.values(cells)].join("\n").toLowerCase() : "";
    return words.every((word) => all.includes(word)) ? [index] : [];
  });
}

/** Rows with no value come last in either direction. */
export function sortedBy(places: number[], valueAt: (place: number) => number | null, descending: boolean): number[] {
  const valued = places.map((place) => ({ place, value: valueAt(place) }));
  const key = (value: number | null) => (value === null ? Number.MAX_VALUE : descending ? -value : value);
  return valued.sort((a, b) => key(a.value) - key(b.value)).map(({ place }) => place);
}

/** A stray space does not make it another item or condition. */
const labelIn = (row: Row | undefined, column: string) => row?.cells[column]?.trim() ?? "";

/** The column that best names items: each of its values has a few rows. One that is called so comes first. */
export function likelyItemColumn({ rows, labelColumns }: ScoredTable): string {
  const fitting = labelColumns.filter((column) => {
    const values = new Set(rows.map((row) => labelIn(row, column)));
    return rows.length >= 2 * values.size - 1 && rows.length <= mostPlottedRows * values.size;
  });
  const namesItems = /^(item|pair|set)s?[ _.-]?(id|no|nr|num|number|name)?$/i;
  return labelColumns.find((column) => namesItems.test(column.trim())) ?? fitting[0] ?? "";
}

/** The rows that share a cell with the chosen one. Of too many, those are plotted that stand with it. */
export function rowsAlike(rows: Row[], chosen: number, column: string): { plotted: number[]; count: number } {
  const value = labelIn(rows[chosen], column);
  const alike = value ? rows.flatMap((row, index) => (labelIn(row, column) === value ? [index] : [])) : [chosen];
  const first = Math.floor(alike.indexOf(chosen) / mostPlottedRows) * mostPlottedRows;
  return { plotted: alike.slice(first, first + mostPlottedRows), count: alike.length };
}

/**
 * Gives each plotted row its place among the colours. A condition keeps its own from item to item, whatever their order in the
 * file. Where no few columns tell the rows apart, they are coloured in turn.
 */
export function rowColouring({ rows, labelColumns }: ScoredTable): (plotted: number[]) => number[] {
  type Rows = (Row | undefined)[];
  const countIn = (some: Rows, column: string) => new Set(some.map((row) => labelIn(row, column))).size;
  const keyOf = (row: Row | undefined, columns: string[]) => JSON.stringify(columns.map((each) => labelIn(row, each)));
  const factors = labelColumns.filter((column) => countIn(rows, column) <= mostPlottedRows);
  const oneOfEach = [...new Map(rows.map((row) => [keyOf(row, factors), row])).values()];

  return (plotted) => {
    const own = plotted.map((place) => rows[place]);
    const differing = factors.filter((column) => countIn(own, column) > 1);
    const conditions = [...new Set(oneOfEach.map((row) => keyOf(row, differing)))];
    const colours = own.map((row) => conditions.indexOf(keyOf(row, differing)));
    const isClear = conditions.length <= mostPlottedRows && new Set(colours).size === colours.length;
    return isClear ? colours : plotted.map((_, turn) => turn);
  };
}

/** What the rows share, and what tells each from the others. */
export function describeRows(rows: Row[], columns: string[]): { shared: string; labels: string[] } {
  const mostCells = 3;
  const differs = (column: string) => rows.some((row) => labelIn(row, column) !== labelIn(rows[0], column));
  const describe = (row: Row | undefined, columns: string[]) =>
    columns
      .flatMap((column) => {
        const cell = labelIn(row, column);
        // A bare number or letter says nothing without its column.
        return cell ? [/\p{L}{2}/u.test(cell) ? cell : `${column} ${cell}`] : [];
      })
      .slice(0, mostCells)
      .join(" · ");
  const differing = rows.length > 1 ? columns.filter(differs) : columns;
  const labels = rows.map((row) => describe(row, differing));
  const isClear = (label: string) => label && labels.indexOf(label) === labels.lastIndexOf(label);
  return {
    shared: describe(
      rows[0],
      columns.filter((column) => !differing.includes(column)),
    ),
    labels: labels.map((label, index) =>
      isClear(label) ? label : [label, `line ${rows[index]?.line}`].filter(Boolean).join(" · "),
    ),
  };
}

/** The conditions of each text, one for each model. */
export function scoredTexts(conditions: ScoreCondition[]): ScoreCondition[][] {
  const texts: ScoreCondition[][] = [];
  const latest = new Map<string, ScoreCondition[]>();
  for (const condition of conditions) {
    // A row's context can differ by model, since only one without chat gets a space after it.
    const key = JSON.stringify([
      condition.source_row ?? [condition.values, condition.context, condition.prompt],
      condition.column,
    ]);
    const text = latest.get(key);
    const isRepeat = text?.some(
      ({ model }) => model.id === condition.model.id && model.revision === condition.model.revision,
    );
    if (text && (condition.comparison || !isRepeat)) {
      text.push(condition);
    } else {
      const next = [condition];
      latest.set(key, next);
      texts.push(next);
    }
  }
  return texts;
}
