export const viewLabels = { text: "Text", tree: "Tree" };

export type ViewName = keyof typeof viewLabels;

export function viewOf(fragment: string): ViewName {
  return /^#tree(\?|$)/.test(fragment) ? "tree" : "text";
}
