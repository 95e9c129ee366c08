<script lang="ts">
  import type { BranchSentiment, ScoredToken, TreeNode } from "../../api/types";
  import { endNote, verdictsAlong, type Branch } from "../layout/branches";
  import { tokenGlyphs } from "../../parts/layout/glyphs";
  import { bitsText, counted, probabilityText, rankText, signed } from "../../parts/layout/numbers";
  import { insertableText, tokenKey } from "../../parts/layout/tokens";
  import { nodeOffers } from "../links";
  import LinkRow from "../../parts/links/LinkRow.svelte";
  import { conditionColour } from "../../parts/view/conditions";
  import ConditionLabel from "../../parts/view/ConditionLabel.svelte";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import TokenOdds, { type Odds } from "../../parts/view/TokenOdds.svelte";
  import type { Explorer } from "./explorer.svelte";
  import { branchOf } from "./figures";
  import NodeActions from "./NodeActions.svelte";
  import type { Subject } from "./subjects";

  interface Props {
    subject: Subject;
    id: number;
    compared: boolean;
    explorer: Explorer;
    sentiments: BranchSentiment[];
    onselect: (node: number) => void;
    onclose: () => void;
  }
  const { subject, id, compared, explorer, sentiments, onselect, onclose }: Props = $props();

  const { tree, children } = $derived(subject.source);
  const node = $derived(tree.nodes[id]);
  const branch = $derived(branchOf(subject.source, id));
  const verdicts = $derived(verdictsAlong(subject.source, sentiments));
  const verdictText = ({ label, score }: BranchSentiment) => `${label} · ${signed(score, 2)}`;

  /** The word or match that is drawn as one node, if this token is only a part of it. */
  const whole = $derived.by(() => {
    const drawn = subject.drawn.get(id) ?? 0;
    const { added_text: text = "", logprob = null } = subject.tree.nodes[drawn] ?? {};
    return logprob !== null && subject.covers[drawn]?.length !== 1 ? { text: text.trim(), logprob } : null;
  });

  function offered(tokens: ScoredToken[], parent: number): Odds[] {
    return tokens.map((token) => {
      // Without an id it is forced by its text, which a special token or part of a character lacks.
      const canBeNamed = token.token_id !== null || insertableText(token) !== null;
      return {
        token,
        onadd: canBeNamed && explorer.editable ? () => explorer.add(subject.index, tree, parent, token) : undefined,
      };
    });
  }

  /** The likeliest tokens, and any that are in the tree although they are less likely. */
  function alternatives(node: TreeNode): Odds[] {
    const odds = offered(node.top, node.parent ?? 0);
    const drawn = (children[node.parent ?? 0] ?? []).map((sibling) => ({
      token: { ...sibling, logprob: sibling.logprob ?? -Infinity },
      current: sibling.id === node.id,
      onselect: () => onselect(sibling.id),
    }));
    const absent = odds.filter(({ token }) => !drawn.some((other) => tokenKey(other.token) === tokenKey(token)));
    return [...drawn, ...absent].sort((a, b) => b.token.logprob - a.token.logprob);
  }

  function facts(node: TreeNode, branch: Branch) {
    const leftOut = node.left_out_probability;
    const verdict = verdicts.get(id);
    const atEnd = verdicts.get(branch.leaf.id);
    const matches = tree.matches?.filter((match) => match.node === id) ?? [];
    return [
      matches.length > 0 && {
        name: "List match",
        value: matches.map((match) => match.entry).join(", "),
        help: `From ${matches.map((match) => match.list).join(", ")}. A match counts at its last token.`,
      },
      node.edit !== null && {
        name: node.forced ? "Forced" : "Grown",
        value: `edit ${node.edit + 1}`,
        help: node.forced ? "You chose it; its probability is the model’s own." : "A search that you started found it.",
      },
      node.loop_period !== null && {
        name: "Loop",
        value: `rounds of ${counted(node.loop_period, "token")}`,
        help: "The branch repeats itself here.",
      },
      verdict &&
        verdict !== atEnd && {
          name: "Sentiment so far",
          value: verdictText(verdict),
          help: "Of the text up to the end of this word, or of the next.",
        },
      atEnd && {
        name: "Sentiment",
        value: verdictText(atEnd),
        help: "Of the whole branch: the probability of positive less that of negative.",
      },
      {
        name: "Path probability",
        value: probabilityText(node.path_logprob),
        help: "Of all the tokens from the prompt to here.",
      },
      {
        name: "Branch rank",
        value: node.branch_rank ?? "not yet known",
        help: "0 on the longest branch, and higher for each lesser choice at a fork.",
      },
      {
        name: "Left out after it",
        value: leftOut === null ? "not asked" : probabilityText(Math.log(Math.max(0, leftOut))),
        help: "The probability of the next tokens that are not in the tree.",
      },
    ].filter((fact) => !!fact);
  }

  function fate({ leaf, beam }: Branch): string {
    if (leaf.status === "dropped") return "No continuation was likely enough to stay in the beam.";
    if (leaf.status === "open")
      return tree.ended ? "The search has not gone on from its end." : "It was in the beam when the search last moved.";
    const ending = leaf.status === "eos" ? "It ends the text" : "It reached the length limit";
    return beam === null && subject.tree.ended ? `${ending}, but others scored higher.` : `${ending}.`;
  }
</script>

{#if node && branch}
  {@const odds = alternatives(node)}
  <div style:--colour={conditionColour(subject.index)}>
    <div class="title">
      <h2><Glyphs glyphs={tokenGlyphs(node)} /></h2>
      <button class="icon" aria-label="Clear the selection" title="Escape" onclick={onclose}>×</button>
    </div>
    <div class="origin help">
      {#if compared}<ConditionLabel label={subject.tree.label} index={subject.index} />{/if}
      <span>step {node.depth}{node.token_id === null ? "" : ` · token ${node.token_id}`}</span>
    </div>
    <p class="fate" title={fate(branch)}>
      <span class="muted">Branch</span>
      {endNote(tree, branch) ?? "still in the beam"}
    </p>
    {#if whole}
      <p class="help">A token of “<bdi>{whole.text}</bdi>”, which as a whole has {probabilityText(whole.logprob)}.</p>
    {/if}
    {#if node.logprob !== null}
      <dl class="headline">
        <div>
          <dt class="help">probability</dt>
          <dd>{probabilityText(node.logprob)}</dd>
        </div>
        <div title="Rank 1 is the likeliest token here.">
          <dt class="help">rank</dt>
          <dd>{rankText(node)}</dd>
        </div>
        <div title="Surprisal gains a bit each time the probability halves.">
          <dt class="help">surprisal</dt>
          <dd>{bitsText(node.logprob)}</dd>
        </div>
      </dl>
    {/if}

    <h3>In its place <span class="help">underlined if in the tree</span></h3>
    <TokenOdds label="Tokens in its place" {odds} />

    {#if explorer.editable}<NodeActions {subject} {id} {explorer} />{/if}

    <LinkRow
      offers={nodeOffers(
        tree,
        id,
        branch.leaf.id,
        odds.map(({ token }) => token),
      )}
      requested={[explorer.modelOf(tree)]}
    />

    {#if node.next.length}
      <h3>{node.status === "dropped" ? "Had it stayed, next would have come" : "Next would come"}</h3>
      <TokenOdds label="Tokens after it" odds={offered(node.next, id)} />
    {/if}

    <dl class="facts">
      {#each facts(node, branch) as { name, value, help } (name)}
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
          <dd class="help">{help}</dd>
        </div>
      {/each}
    </dl>
  </div>
{/if}

<style>
  .title,
  .origin {
    display: flex;
    gap: 10px;
  }
  .title {
    justify-content: space-between;
  }
  .origin span {
    flex: none;
  }
  .fate {
    margin-top: 4px;
  }
  .headline {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 24px;
    margin: 8px 0 0;
  }
  .headline dd {
    font-size: 15px;
    font-weight: 500;
  }
  h3 .help {
    display: inline;
    margin-left: 4px;
  }
  .facts {
    margin-top: 14px;
    border-top: 1px solid var(--rule);
  }
  .facts div {
    display: grid;
    grid-template-columns: 1fr auto;
    margin-top: 10px;
  }
  .facts dt {
    font-size: 12px;
    font-weight: 600;
  }
  .facts .help {
    grid-column: span 2;
  }
</style>
