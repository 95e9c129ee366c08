import type { CoverageRow, PooledCoverage, TreeCondition } from "../../api/types";
import { shortModelName } from "../../parts/view/conditions";

/** One prompt on one model, or a pool of them, with its lengths side by side. */
export interface CoverageTable {
  title: string;
  /** `condition` is null in a pool. */
  columns: { length: number; condition: number | null; rows: CoverageRow[] }[];
}

export function coverageTables(conditions: (TreeCondition | null)[], pools: PooledCoverage[]): CoverageTable[] {
  const modelsDiffer = new Set(conditions.flatMap((tree) => tree?.model.id ?? [])).size > 1;
  const tables = new Map<string, CoverageTable>();

  const add = (members: number[], rows: CoverageRow[] | null | undefined) => {
    const trees = members.flatMap((index) => conditions[index] ?? []);
    const [first] = trees;
    if (!first || !rows) return;
    const values = trees.map((tree) => Object.values(tree.values).join(" ") || "(empty)");
    const pooled = trees.length > 1;
    const name = pooled ? `Pooled: ${values.join(", ")}` : first.prompt || "(empty)";
    const key = JSON.stringify(trees.map((tree) => [tree.prompt, tree.model]));
    const table = tables.get(key) ?? {
      title: modelsDiffer ? `${name} · ${shortModelName(first.model.id)}` : name,
      columns: [],
    };
    table.columns.push({ length: first.length, condition: pooled ? null : (members[0] ?? 0), rows });
    tables.set(key, table);
  };

  for (const [index, tree] of conditions.entries()) add([index], tree?.coverage);
  for (const pool of pools) add(pool.conditions, pool.coverage);
  return [...tables.values()];
}
