import { tick } from "svelte";

/** Keeps a table that has nothing in it yet in the form. It is not sent. */
export const blankTable = " ";

/** The fields of a bar's prompts and placeholders, and the comparisons that every bar makes with them. */
export class PromptEditors {
  fields = $state<{ focus(): void; replaceSelection(text: string): string }[]>([]);
  values = $state<Record<string, { open(): void }>>({});
  table = $state<{ open(): void }>();

  async addPrompt(prompts: string[]): Promise<void> {
    const added = prompts.push(prompts.at(-1) ?? "") - 1;
    await tick();
    this.fields[added]?.focus();
  }

  async addTable(form: { vary_table: string }): Promise<void> {
    form.vary_table ||= blankTable;
    await tick();
    this.table?.open();
  }

  /** Puts it at the selection of the first prompt. */
  async addPlaceholder(vary: Record<string, string[]>, taken: string[]): Promise<void> {
    let name = "PH";
    for (let number = 2; taken.includes(name); number++) name = `PH${number}`;
    vary[name] = [this.fields[0]?.replaceSelection(`<${name}>`) ?? "", ""];
    await tick();
    this.values[name]?.open();
  }
}
