<!-- @component A scored table: the Summary of its study, if it has one, and its rows. -->
<script lang="ts">
  import type { Member, ScoreDocument } from "../../../api/types";
  import { offerControls } from "../../../parts/view/controls";
  import { layoutControls } from "../../../study/controls";
  import type { StudyDisplay } from "../../../study/display";
  import type { Excerpt } from "../../../study/excerpt";
  import StudyTabs from "../../../study/view/StudyTabs.svelte";
  import StudyView from "../../../study/view/StudyView.svelte";
  import type { Row, ScoredTable } from "../../layout/table/rows";
  import type { TableDisplay } from "./display";
  import TableView from "./TableView.svelte";

  interface Props {
    document: ScoreDocument;
    table: ScoredTable;
    display: TableDisplay;
    onchange: (change: Partial<TableDisplay>) => void;
    onedit?: (row: Row) => void;
  }
  const { document, table, display, onchange, onedit }: Props = $props();

  const { conditions, request, study } = $derived(document);
  const withStudy = (change: Partial<StudyDisplay>) => ({ study: { ...display.study, ...change } });

  offerControls(() =>
    layoutControls({
      study,
      display: display.study,
      own: [...(table.isProofread ? ["corrections" as const] : []), "text", "plot"],
      current: display.picture === "proof" ? "corrections" : display.picture,
      onchange: (change, own) =>
        onchange({ ...withStudy(change), ...(own && { picture: own === "corrections" ? "proof" : own }) }),
    }),
  );

  function quote({ condition, region }: Member): Excerpt {
    const { prompt = "", context, regions, region: only, column } = conditions[condition] ?? {};
    const note = request.good ? (column === request.good ? "good" : "bad") : undefined;
    return { context, text: prompt, measured: (region === undefined ? only : regions?.[region]) ?? undefined, note };
  }

  function open(_item: number, members: Member[]) {
    const places = members
      .slice(0, 2)
      .map(({ condition }) =>
        table.rows.findIndex((row) => row.conditions.some((each) => each === conditions[condition])),
      );
    // A pair's two texts are plotted together, whichever column names it.
    const ticked = request.good ? places : [];
    const itemColumn = table.labelColumns.find((column) => column === study?.item) ?? display.itemColumn;
    onchange({ index: Math.max(0, places[0] ?? 0), itemColumn, search: "", ticked, ...withStudy({ summary: false }) });
  }
</script>

{#snippet tabs()}
  <StudyTabs
    views={[
      ...(table.isProofread ? [["proof", "Corrections"] satisfies [TableDisplay["picture"], string]] : []),
      ["text", "Rows"],
      ["plot", "Word by word"],
    ]}
    current={display.study.summary ? null : display.picture}
    onchoose={(picture) => onchange({ picture: picture ?? display.picture, ...withStudy({ summary: !picture }) })}
  />
{/snippet}

{#if study && display.study.summary}
  <StudyView
    {document}
    first={study}
    display={display.study}
    onchange={(change) => onchange(withStudy(change))}
    {quote}
    onopen={open}
    {tabs}
  />
{:else}
  <TableView {request} {table} {display} {onchange} {onedit} tabs={study && tabs} />
{/if}
