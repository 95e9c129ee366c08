// The selection as texts, for scripts.
import type { GraphNode, Outline, WordGraph } from "../../api/types";
import { named, type Control } from "../../parts/view/controls";
import type { OutputPlace, SampleSelection } from "./selection.svelte";

const plain = (text: string) => text.trim().toLowerCase();

/** The commonest first. */
function nodesCalled({ nodes }: WordGraph, label: string): GraphNode[] {
  return nodes.filter((node) => plain(node.label) === plain(label)).sort((one, other) => other.count - one.count);
}

/** A word that has several nodes is WORD for the commonest, then WORD#2. */
export function nodeControl(graph: WordGraph, selection: SampleSelection): Control {
  const names = selection.nodes.map((id) => {
    const label = graph.nodes[id]?.label.trim() ?? "";
    const turn = nodesCalled(graph, label).findIndex((node) => node.id === id) + 1;
    return turn > 1 ? `${label}#${turn}` : label;
  });
  function find(name: string) {
    const [, label = "", turn] = /^(.*)#(\d+)$/s.exec(name) ?? [];
    const within = graph.nodes.filter((node) => plain(node.label).split(/\s+/).includes(plain(name)));
    return (
      nodesCalled(graph, name)[0] ??
      nodesCalled(graph, label)[Number(turn) - 1] ??
      within.sort((one, other) => other.count - one.count)[0]
    );
  }
  return named(
    names,
    "a word or phrase of the graph",
    find,
    ({ id }) => selection.nodes.includes(id) || selection.toggleNode(id),
  );
}

export function passageControl({ passages }: Outline, selection: SampleSelection): Control {
  const byRank = passages.toSorted((one, other) => one.rank - other.rank);
  return named(
    passages.flatMap(({ label }, index) => (index === selection.passage ? label : [])),
    "some words of a passage’s label",
    (text) =>
      byRank.find(({ label }) => label === text) ?? byRank.find(({ label }) => plain(label).includes(plain(text))),
    (passage) => (selection.passage = passages.indexOf(passage)),
  );
}

/** An output is CONDITION:OUTPUT, each from 1. */
export function outputControls(conditions: { outputs: unknown[] }[], selection: SampleSelection) {
  const nameOf = ({ condition, output }: OutputPlace) => `${condition + 1}:${output + 1}`;
  function find(text: string): OutputPlace[] | null {
    const places = text.split(",").map((name) => {
      const [condition = -1, output = -1] = name.split(":").map((number) => Number(number) - 1);
      return { condition, output };
    });
    return places.every(({ condition, output }) => conditions[condition]?.outputs[output]) ? places : null;
  }
  function keep(places: OutputPlace[]) {
    const outputs = conditions.map((_, index) =>
      places.flatMap(({ condition, output }) => (condition === index ? output : [])),
    );
    selection.figure = { key: "chosen", label: "Chosen outputs", outputs };
  }
  const { figure, traced } = selection;
  const kept = figure?.outputs.flatMap((own, condition) => own.map((output) => nameOf({ condition, output })));
  return {
    outputs: named(kept?.length ? [kept.join()] : [], "conditions and outputs, as in 1:4,2:7", find, keep),
    trace: named(
      traced ? [nameOf(traced)] : [],
      "a condition and an output, as in 1:4",
      (text) => find(text)?.[0],
      (place) => (selection.traced = place),
    ),
  };
}
