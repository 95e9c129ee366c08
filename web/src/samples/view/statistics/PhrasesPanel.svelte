<script lang="ts">
  import type { Statistics } from "../../statistics";
  import type { SampleCondition } from "../../../api/types";
  import type { SampleSelection } from "../selection.svelte";
  import BarKey from "./BarKey.svelte";
  import Histogram from "./Histogram.svelte";
  import TallyList from "./TallyList.svelte";

  interface Props {
    statistics: Statistics;
    conditions: SampleCondition[];
    selection: SampleSelection;
  }
  const { statistics, conditions, selection }: Props = $props();

  const { phrases, histogram } = $derived(statistics);
  const ofKind = (...kinds: string[]) => phrases.filter(({ kind }) => kinds.includes(kind));
  const shares = $derived((phrases[0] ?? histogram[0])?.shares);
</script>

<TallyList title="Your own" tallies={ofKind("phrase", "pattern", "list")} first={Infinity} {conditions} {selection} />
{#if histogram.length}<Histogram bins={histogram} {conditions} {selection} />{/if}
<TallyList title="Commonest names" tallies={ofKind("name")} {conditions} {selection} />
<TallyList title="Commonest phrases" tallies={ofKind("common")} {conditions} {selection} />
{#if shares}<BarKey {conditions} {shares} />{:else}<p class="help">No phrase is in two outputs.</p>{/if}
