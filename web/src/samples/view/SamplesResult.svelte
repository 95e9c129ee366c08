<!-- @component A document of samples. With a study it is the Summary, one item's outputs, or the graph of all. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Member } from "../../api/types";
  import { offerControls } from "../../parts/view/controls";
  import { layoutControls } from "../../study/controls";
  import { shownItem, shownStudy, type StudyDisplay } from "../../study/display";
  import type { Excerpt } from "../../study/excerpt";
  import ItemPicker from "../../study/view/ItemPicker.svelte";
  import StudyTabs from "../../study/view/StudyTabs.svelte";
  import StudyView from "../../study/view/StudyView.svelte";
  import type { Drawing } from "../drawing";
  import { layoutsOf, shownLayout, showsGraph, type SamplesDisplay } from "./display";
  import ItemOutputs from "./ItemOutputs.svelte";
  import OutcomeChips from "./forks/OutcomeChips.svelte";
  import type { Figure, SampleSelection } from "./selection.svelte";
  import { describeOutcome } from "./outcomes";

  interface Props {
    document: Drawing["document"];
    selection: SampleSelection;
    display: SamplesDisplay;
    ondisplay: (changes: Partial<SamplesDisplay>) => void;
    /** It is given a study's tabs. */
    graphView: Snippet<[Snippet | undefined]>;
  }
  const { document, selection, display, ondisplay, graphView }: Props = $props();

  const { conditions, study: first } = $derived(document);
  const study = $derived(first && shownStudy(document, first, display.study));
  const isGraph = $derived(showsGraph(document, display));
  const views = $derived([["items", "Item by item"], ...(document.graph.paths.length ? [["graph", "Graph"]] : [])] as [
    SamplesDisplay["beside"],
    string,
  ][]);
  const withStudy = (change: Partial<StudyDisplay>) => ({ study: { ...display.study, ...change } });

  offerControls(() =>
    layoutControls({
      study,
      display: display.study,
      own: [
        ...(!study || document.graph.paths.length ? layoutsOf(document) : []),
        ...(study ? ["outputs" as const] : []),
      ],
      current: isGraph ? shownLayout(document, display) : "outputs",
      onchange: (change, layout) =>
        ondisplay({
          ...withStudy(change),
          ...(layout === "outputs" ? { beside: "items" } : layout && { beside: "graph", layout }),
        }),
    }),
  );

  function listOutputs(figure: Figure) {
    selection.figure = figure;
    ondisplay({ beside: "graph", layout: "list", ...withStudy({ summary: false }) });
  }

  function quote(member: Member): Excerpt {
    const condition = conditions[member.condition];
    const output = condition?.outputs[member.output ?? 0];
    return {
      context: output?.prompt ?? condition?.prompt,
      text: output?.text ?? "",
      note: output && describeOutcome(output, document.request),
    };
  }
</script>

{#snippet tabs()}
  <StudyTabs
    {views}
    current={display.study.summary ? null : isGraph ? "graph" : "items"}
    onchoose={(beside) => ondisplay({ beside: beside ?? display.beside, ...withStudy({ summary: !beside }) })}
  />
  {#if display.study.summary && document.outcomes?.[0] && document.graph.paths.length}
    <OutcomeChips outcomes={document.outcomes} kind={document.outcomes[0].kind} {conditions} onchoose={listOutputs} />
  {/if}
{/snippet}

{#if !first || !study || isGraph}
  {@render graphView(first && tabs)}
{:else if display.study.summary}
  <StudyView
    {document}
    {first}
    display={display.study}
    onchange={(change) => ondisplay(withStudy(change))}
    {quote}
    onopen={(item) => ondisplay({ beside: "items", ...withStudy({ item, summary: false }) })}
    {tabs}
  />
{:else}
  {@const item = shownItem(study, display.study)}
  <ItemOutputs {document} {study} {item}>
    {@render tabs()}
    <ItemPicker {study} {item} onchoose={(item) => ondisplay(withStudy({ item }))} />
  </ItemOutputs>
{/if}
