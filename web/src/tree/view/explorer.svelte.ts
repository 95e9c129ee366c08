import { treeFields } from "../request";
import type { Token, TreeCondition, TreeEdit } from "../../api/types";
import { editPath, tokenPath } from "../layout/token-paths";
import { tokenKey, type TokenKey } from "../../parts/layout/tokens";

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
  place = $state.raw<{ condition: number; path: TokenKey[] } | null>(null);
  /** How many tokens each edit searches on for. Null while its field is empty. */
  length = $state<number | null>(5);

  constructor(private readonly editor: () => Editor | null) {}

  get editable(): boolean {
    return this.editor() !== null;
  }

  get ready(): boolean {
    return this.editor()?.ready ?? false;
  }

  setLength(length: number | null): void {
    this.length = length && Math.max(0, Math.min(Math.round(length), treeFields.length.items.maximum));
  }

  /** A condition's model has lost any @revision from its id. */
  modelOf({ model: { id, revision, server } }: TreeCondition): string {
    return revision && !server && !this.editor()?.models.includes(id) ? `${id}@${revision}` : id;
  }

  change(condition: number, tree: TreeCondition, node: number, change: Change): void {
    if (!this.ready) return;
    const length = change.action === "remove" ? {} : { length: this.length ?? 0 };
    this.editor()?.edit({ ...change, condition, ...editPath(tree, node), ...length });
  }

  /** Forces one token after `node`, and selects it. */
  add(condition: number, tree: TreeCondition, node: number, token: Token): void {
    if (!this.ready) return;
    const what = token.token_id === null ? { text: token.text } : { token_ids: [token.token_id] };
    this.change(condition, tree, node, { action: "force", ...what });
    this.place = { condition, path: [...tokenPath(tree, node), tokenKey(token)] };
  }
}
