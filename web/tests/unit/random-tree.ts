import fc from "fast-check";
import type { TreeCondition, TreeNode } from "../../src/api/types";
import type { Measure } from "../../src/parts/layout/type";

/** Wider than a real font, and different for each weight, as real ones are. */
export const measure: Measure = (text, font) => text.length * font.size * (font.weight > 400 ? 0.62 : 0.57);

export function makeNode(id: number, parent: TreeNode | null, fields: Partial<TreeNode> = {}): TreeNode {
  const text = fields.text ?? "";
  const logprob = parent && (fields.logprob ?? -1);
  return {
    id,
    parent: parent?.id ?? null,
    token_id: parent && id,
    rank_above: null,
    text,
    bytes: [...new TextEncoder().encode(text)],
    special: false,
    logprob,
    added_text: text,
    rank: parent && 1,
    path_logprob: (parent?.path_logprob ?? 0) + (logprob ?? 0),
    depth: parent ? parent.depth + 1 : 0,
    branch_rank: null,
    status: "open",
    end_step: null,
    left_out_probability: null,
    top: [],
    next: [],
    edit: null,
    forced: false,
    loop_period: null,
    ...fields,
  };
}

export function makeTree(nodes: TreeNode[], fields: Partial<TreeCondition> = {}): TreeCondition {
  return {
    label: "Once",
    prompt: "Once",
    pattern: "Once",
    values: {},
    prompt_token_ids: [],
    prompt_tokens: [],
    start_tokens: 0,
    chat: false,
    model: { id: "table", revision: null, server: null },
    length: 20,
    ended: null,
    nodes,
    beams: [],
    beams_logprob: null,
    first_difference: null,
    matches: null,
    coverage: null,
    keywords: null,
    sentiments: null,
    ...fields,
  };
}

const vocabulary = [
  " a",
  " the",
  " harp",
  "sich",
  "ord",
  ".",
  ",",
  "\n",
  " ",
  " extraordinarily",
  "東",
  "=".repeat(130),
];

const choice = fc.record({
  parent: fc.nat(63),
  text: fc.constantFrom(...vocabulary),
  logprob: fc.integer({ min: -600, max: 0 }).map((hundredths) => hundredths / 100),
  ends: fc.nat(40).map((roll) => roll === 40),
});

/** A tree of the shape that beam search leaves. Its final beams are in no particular order of depth. */
export const randomTree: fc.Arbitrary<TreeCondition> = fc
  .integer({ min: 1, max: 8 })
  .chain((beams) =>
    fc.array(fc.array(choice, { minLength: beams, maxLength: beams }), { minLength: 1, maxLength: 60, size: "max" }),
  )
  .map((steps) => {
    const nodes = [makeNode(0, null)];
    let live = [...nodes];
    for (const [step, choices] of steps.entries()) {
      for (const node of live) Object.assign(node, { status: "dropped", end_step: step + 1 });
      const parents = live;
      live = choices.flatMap(({ parent: pick, text, logprob, ends }) => {
        const parent = parents[pick % parents.length];
        if (!parent) return [];
        Object.assign(parent, { status: "extended", end_step: null });
        const node = makeNode(nodes.length, parent, { text, logprob, status: ends ? "eos" : "length" });
        nodes.push(node);
        return ends ? [] : [node];
      });
    }
    const beams = nodes
      .filter((node) => node.status === "eos" || node.status === "length")
      .map(({ id, path_logprob: logprob, depth }) => ({ node: id, logprob, score: logprob / depth }))
      .sort((a, b) => b.score - a.score)
      .slice(0, steps[0]?.length)
      .map((beam) => ({ ...beam, text: "", token_ids: [], finish: null }));
    return makeTree(nodes, { beams, ended: "length" });
  });
