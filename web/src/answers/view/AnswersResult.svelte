<!-- @component A document of answers. With a study it is the Summary, and the plot of one item at a time. -->
<script lang="ts">
  import type { AnswersDocument, Member } from "../../api/types";
  import { counted } from "../../parts/layout/numbers";
  import { offerControls } from "../../parts/view/controls";
  import { layoutControls } from "../../study/controls";
  import { shownItem, type StudyDisplay } from "../../study/display";
  import type { Excerpt } from "../../study/excerpt";
  import ItemPicker from "../../study/view/ItemPicker.svelte";
  import StudyTabs from "../../study/view/StudyTabs.svelte";
  import StudyView from "../../study/view/StudyView.svelte";
  import { itemDocument } from "../item-document";
  import { answerMeasures } from "../layout/measures";
  import { chanceText } from "../layout/number-text";
  import type { Order } from "../layout/order";
  import AnswersView, { type AnswersActions } from "./AnswersView.svelte";

  interface Props {
    document: AnswersDocument;
    chosenOrder: Order;
    onorder: (order: Order) => void;
    showsPrompts: boolean;
    display: StudyDisplay;
    ondisplay: (change: Partial<StudyDisplay>) => void;
    actions?: AnswersActions;
  }
  let { document, chosenOrder, onorder, showsPrompts = $bindable(), display, ondisplay, actions }: Props = $props();

  let view = $state<AnswersView>();
  const { study, conditions, request } = $derived(document);
  const item = $derived(study ? shownItem(study, display) : 0);
  const drawn = $derived(study ? itemDocument(document, study, item) : document);
  const remark = $derived(
    drawn.conditions.length < conditions.length
      ? `One item is drawn: ${drawn.conditions.length} of ${counted(conditions.length, "condition")}.`
      : "",
  );

  function quote({ condition, answer = 0 }: Member): Excerpt {
    const { prompt = "", answers = [] } = conditions[condition] ?? {};
    const versus = answers.find(({ text }) => text === request.versus);
    const chances = [answers[answer], versus].flatMap((each) =>
      each
        ? `${each.text} ${chanceText((request.within ? answerMeasures.within : answerMeasures.probability).of(each))}`
        : [],
    );
    return { text: prompt, note: chances.join(", ") };
  }

  offerControls(() => layoutControls({ study, display, own: ["plot"], current: "plot", onchange: ondisplay }));

  export const clearSelection = () => view?.clearSelection() ?? false;
</script>

{#snippet tabs()}
  <StudyTabs
    views={[["plot", "Item by item"]]}
    current={display.summary ? null : "plot"}
    onchoose={(chosen) => ondisplay({ summary: !chosen })}
  />
  {#if study && !display.summary}<ItemPicker {study} {item} onchoose={(item) => ondisplay({ item })} />{/if}
{/snippet}

{#if study && display.summary}
  <StudyView
    {document}
    first={study}
    {display}
    onchange={ondisplay}
    {quote}
    onopen={(item) => ondisplay({ item, summary: false })}
    {tabs}
  />
{:else}
  <AnswersView
    bind:this={view}
    bind:showsPrompts
    document={drawn}
    {chosenOrder}
    {onorder}
    tabs={study && tabs}
    {remark}
    {actions}
  />
{/if}
