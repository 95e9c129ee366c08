import type { WordGraph } from "../../../api/types";
import type { Diagram, DiagramRequest } from "../../layout/diagram";
import type { LayoutJob, LayoutReply } from "./layout-messages";
import { backlog } from "../../../parts/view/backlog.svelte";
import { pageTypeface, type Typeface } from "../../../parts/view/page-typeface";
import LayoutWorker from "./layout.worker?worker";

interface Order {
  graph: WordGraph;
  request: DiagramRequest;
}

/** Lays out in a worker, one job at a time. Of the requests that arrive meanwhile, only the last is run. */
export class LayoutClient {
  /** The latest diagram, with the graph that it was drawn from. It stays while the next is being made. */
  drawn = $state.raw<{ diagram: Diagram; graph: WordGraph } | null>(null);
  busy = $state(true);
  error = $state<string | null>(null);

  private readonly worker = new LayoutWorker();
  private typeface: Typeface | undefined = pageTypeface();
  private sentGraph: WordGraph | undefined;
  private running: Order | undefined;
  private waiting: Order | undefined;
  private releaseBacklog: (() => void) | undefined;

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<LayoutReply>) => this.receive(data);
    this.worker.onerror = () => this.receive({ error: "Its worker did not start." });
  }

  layOut(graph: WordGraph, request: DiagramRequest): void {
    this.waiting = { graph, request };
    if (!this.running) this.startNext();
  }

  close(): void {
    this.worker.terminate();
    this.releaseBacklog?.();
  }

  private startNext(): void {
    [this.running, this.waiting] = [this.waiting, undefined];
    this.busy = this.running !== undefined;
    this.releaseBacklog?.();
    this.releaseBacklog = this.running && backlog.hold();
    if (!this.running) return;
    const { graph, request } = this.running;
    const job: LayoutJob = { request, typeface: this.typeface };
    if (graph !== this.sentGraph) job.graph = JSON.stringify(graph);
    [this.sentGraph, this.typeface] = [graph, undefined];
    this.worker.postMessage(job);
  }

  private receive(reply: LayoutReply): void {
    this.error = "error" in reply ? reply.error : null;
    if ("diagram" in reply && this.running) this.drawn = { diagram: reply.diagram, graph: this.running.graph };
    this.startNext();
  }
}
