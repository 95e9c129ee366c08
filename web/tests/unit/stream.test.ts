import { afterEach, expect, test, vi } from "vitest";
import { streamTree } from "../../src/api/client";
import { applySamplesEvent, newSamplesRun, type SamplesRun } from "../../src/samples/run";
import { defaultTreeRequest } from "../../src/tree/request";
import { applyTreeEvent, newTreeRun } from "../../src/tree/run";
import type { TreeCondition, TreeEvent } from "../../src/api/types";
import { makeNode, makeTree } from "./random-tree";

afterEach(() => vi.unstubAllGlobals());

async function eventsFrom(reply: () => Promise<Response>, signal = new AbortController().signal) {
  vi.stubGlobal("fetch", reply);
  const events: TreeEvent[] = [];
  for await (const event of streamTree(defaultTreeRequest(), signal)) events.push(event);
  return events;
}

function byteByByte(text: string) {
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      for (const byte of new TextEncoder().encode(text)) controller.enqueue(Uint8Array.of(byte));
      controller.close();
    },
  });
  return () => Promise.resolve(new Response(body));
}

function documentOf(conditions: TreeCondition[]): TreeEvent {
  const request = { ...defaultTreeRequest(), max_requests: 200 };
  const findings = { matched_entries: null, pools: null, keyword_map: null, sentiment: null };
  return {
    event: "document",
    document: { format: 1, kind: "tree", version: "0", request, warnings: [], conditions, complete: true, ...findings },
  };
}

const root = makeNode(0, null);
const warning: TreeEvent = { event: "warning", code: "unknown", text: "Tea 🫖" };
const lost = { event: "error", error: { code: "network" } };

test("lines and characters may be split across chunks", async () => {
  const sent = [warning, documentOf([])];
  expect(await eventsFrom(byteByByte(sent.map((event) => `${JSON.stringify(event)}\n`).join("")))).toEqual(sent);
});

test("a stream that breaks off, or never starts, ends in an error", async () => {
  expect(await eventsFrom(byteByByte(`${JSON.stringify(warning)}\n{"event":"st`))).toMatchObject([warning, lost]);
  expect(await eventsFrom(() => Promise.reject(new TypeError("refused")))).toMatchObject([lost]);
});

test("an abandoned stream is not an error", async () => {
  expect(await eventsFrom(() => Promise.reject(new Error("aborted")), AbortSignal.abort())).toEqual([]);
});

test("a refusal keeps the server's words, or gives its status", async () => {
  const error = { code: "too_large", message: "At most 64 beams." };
  const refusal = (body: string) => () => Promise.resolve(new Response(body, { status: 413 }));
  expect(await eventsFrom(refusal(JSON.stringify({ error })))).toEqual([{ event: "error", error }]);
  expect(await eventsFrom(refusal("<html>"))).toMatchObject([
    { error: { message: "The server answered with status 413." } },
  ]);
});

test("a step grows its own tree and leaves the others as they were", () => {
  const starts = [0, 1].map((index): TreeEvent => ({ event: "tree", index, count: 2, condition: makeTree([root]) }));
  const before = starts.reduce(applyTreeEvent, newTreeRun);
  const child = makeNode(1, root, { text: " a" });
  const change = { id: 0, status: "extended" as const, end_step: null, left_out_probability: 0.5, next: [] };
  const after = applyTreeEvent(before, {
    event: "step",
    index: 1,
    step: 1,
    nodes: [child],
    changes: [change],
    best: 1,
  });
  expect(after.conditions[1]?.nodes).toEqual([{ ...root, ...change }, child]);
  expect(after.conditions[0]).toBe(before.conditions[0]);
  expect(before.conditions[1]?.nodes).toEqual([root]);
});

test("conditions that have not begun keep their places until the document fills them", () => {
  const begun = [0, 2].map((index): TreeEvent => ({ event: "tree", index, count: 3, condition: makeTree([root]) }));
  expect(begun.reduce(applyTreeEvent, newTreeRun).conditions.map(Boolean)).toEqual([true, false, true]);
  const stopped = ["a", "b", "c"].map((label) => makeTree([root], { label, ended: "stopped" }));
  const run = [...begun, documentOf(stopped)].reduce(applyTreeEvent, newTreeRun);
  expect(run.conditions.map((tree) => tree?.label)).toEqual(["a", "b", "c"]);
  expect(run.ended).toBe(true);
});

test("an error keeps what has arrived", () => {
  const events: TreeEvent[] = [
    { event: "tree", index: 0, count: 1, condition: makeTree([root]) },
    { event: "error", error: { code: "failed", message: "Out of memory." } },
  ];
  expect(events.reduce(applyTreeEvent, newTreeRun)).toMatchObject({
    conditions: [{ nodes: [root] }],
    problem: { code: "failed" },
  });
});

test("additions extend an output, after taking whole characters from its end", () => {
  const add = (run: SamplesRun, [removed, added]: readonly [number, string]) =>
    applySamplesEvent(run, {
      event: "additions",
      outputs: [{ condition: 0, output: 1, removed, added, finish: null }],
    });
  const begun = { ...newSamplesRun, arriving: [{ label: "", count: 2, outputs: [] }] };
  const changes = [
    [0, "Tea \ufffd"],
    [1, "🫖 and 🍰"],
    [0, "!"],
    [2, "cake"],
  ] as const;
  expect(changes.reduce(add, begun).arriving[0]?.outputs[1]?.text).toBe("Tea 🫖 and cake");
});
