import { treeFields } from "../../api/tree-request";
import type { TreeCondition, TreeEdit } from "../../api/types";
import { tokenPath } from "../../layout/token-paths";

export type Change = Pick<TreeEdit, "action" | "text" | "token_ids">;

/** What the inspector needs in order to change a tree. */
export interface Editor {
  /** False while the trees on the screen are about to be replaced. */
  ready: boolean;
  /** The models as the request names them. */
  models: string[];
  edit: (edit: TreeEdit) => void;
}

/** The selection, and the edits that are made at it. It is kept by path, since edits renumber the nodes. */
export class Explorer {
  place = $state.raw<{ condition: number; path: number[] } | null>(null);
  /** How many tokens each edit searches on for. Null while its field is empty. */
  length = $state<number | null>(5);

  constructor(private readonly editor: () => Editor) {}

  get ready(): boolean {
    return this.editor().ready;
  }

  setLength(length: number | null): void {
    this.length = length && Math.max(0, Math.min(Math.round(length), treeFields.length.items.maximum));
  }

  /** A condition's model has lost any @revision from its id. */
  modelOf({ model: { id, revision } }: TreeCondition): string {
    return revision && !this.editor().models.includes(id) ? `${id}@${revision}` : id;
  }

  change(condition: number, tree: TreeCondition, node: number, change: Change): void {
    if (!this.ready) return;
    const path = tokenPath(tree, node);
    const length = change.action === "remove" ? {} : { length: this.length ?? 0 };
    this.editor().edit({ ...change, condition, path, ...length });
    if (change.token_ids) this.place = { condition, path: [...path, ...change.token_ids] };
  }
}
