<!-- @component Links from the phrase that the outputs are filtered by, if it is this one. -->
<script lang="ts">
  import type { SampleCondition } from "../../../api/types";
  import { phraseOffers } from "../../links";
  import LinkRow from "../../../parts/links/LinkRow.svelte";
  import { searchPattern } from "../inspector/highlights";
  import type { Figure } from "../selection.svelte";
  import { tallyFigure, type Tally } from "./figures";

  interface Props {
    tally: Tally;
    rivals: Tally[];
    figure: Figure;
    conditions: SampleCondition[];
  }
  const { tally, rivals, figure, conditions }: Props = $props();

  const offers = $derived.by(() => {
    const keys = [undefined, ...conditions.keys()].map((only) => tallyFigure(tally, conditions, only).key);
    if (!figure.marked || !keys.includes(figure.key)) return null;
    const counts = figure.outputs.map(({ length }) => length);
    const condition = counts.indexOf(Math.max(...counts));
    const pattern = searchPattern(tally.text);
    const offsetIn = (output: number) => conditions[condition]?.outputs[output]?.text.search(pattern) ?? -1;
    const output = figure.outputs[condition]?.find((output) => offsetIn(output) >= 0);
    const phrases = [tally, ...rivals.filter(({ kind }) => kind === tally.kind)].map(({ text }) => text);
    if (output === undefined) return null;
    return phraseOffers(conditions, phrases, { condition, output, offset: offsetIn(output) });
  });
</script>

<LinkRow {offers} />
