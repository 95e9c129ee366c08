import { withControlNames } from "./control-names";
import { declined, mayBeSent } from "./gate";
import type { Allowance } from "./servers";
import type {
  AnswersEvent,
  AnswersRequest,
  ErrorReply,
  GraphEvent,
  GraphRequest,
  Problem,
  SampleEvent,
  SampleRequest,
  ScoreEvent,
  ScoreRequest,
  Sequel,
  TreeEvent,
  TreeRequest,
} from "./types";

const lostContact: Problem = {
  code: "network",
  message: "The page lost contact with otherwords. Check that the program is still running, then run again.",
};

const jsonHeaders = { "Content-Type": "application/json", Accept: "application/json" };
export const streamHeaders = { ...jsonHeaders, Accept: "application/x-ndjson", Prefer: "additions" };

function post(operation: string, body: object, options: Pick<RequestInit, "headers" | "signal"> = {}) {
  const sent =
    body instanceof ArrayBuffer
      ? { headers: { "Content-Type": "application/octet-stream" }, body }
      : { headers: jsonHeaders, body: JSON.stringify(body) };
  return fetch(`api/${operation}`, { method: "POST", ...sent, ...options });
}

/** Whole lines only: a chunk may end inside a line or a character, and a broken stream inside its last line. */
async function* readLines(body: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const [first = "", ...rest] = decoder.decode(chunk.value, { stream: true }).split("\n");
    const lines = [unfinished + first, ...rest];
    unfinished = lines.pop() ?? "";
    yield* lines.filter(Boolean);
  }
}

const forPage = (problem: Problem): Problem => ({ ...problem, message: withControlNames(problem.message) });

async function readProblem(reply: Response): Promise<Problem> {
  const body = (await reply.json().catch(() => null)) as Partial<ErrorReply> | null;
  return forPage(body?.error ?? { code: "failed", message: `The server answered with status ${reply.status}.` });
}

/**
 * Never throws. Unless `signal` aborts it, the last event is always a `document` or an `error`.
 * If the page leaves first, the program saves what had arrived as the run `rescueId`.
 */
async function* stream<Event extends { event: string }>(
  operation: string,
  request: object,
  signal: AbortSignal,
  rescueId?: string,
): AsyncGenerator<Event | { event: "error"; error: Problem }> {
  if (!(await mayBeSent(request, signal))) {
    if (!signal.aborted) yield { event: "error", error: declined };
    return;
  }
  try {
    const headers = rescueId ? { ...streamHeaders, "Otherwords-Run": rescueId } : streamHeaders;
    const reply = await post(operation, request, { headers, signal });
    if (!reply.ok || !reply.body) {
      yield { event: "error", error: await readProblem(reply) };
      return;
    }
    let ended = false;
    for await (const line of readLines(reply.body)) {
      const event = JSON.parse(line) as Event & { error?: Problem };
      if (event.error) event.error = forPage(event.error);
      ended = event.event === "document" || event.event === "error";
      if (!signal.aborted) yield event;
    }
    if (ended) return;
  } catch {
    // A refused connection and a broken one need the same remedy as a stream that ends early.
  }
  if (!signal.aborted) yield { event: "error", error: lostContact };
}

export function streamTree(
  request: TreeRequest & Allowance & Sequel,
  signal: AbortSignal,
  rescueId?: string,
): AsyncGenerator<TreeEvent> {
  return stream<TreeEvent>("tree", request, signal, rescueId);
}

export function streamScore(
  request: ScoreRequest & Sequel,
  signal: AbortSignal,
  rescueId?: string,
): AsyncGenerator<ScoreEvent> {
  return stream<ScoreEvent>("score", request, signal, rescueId);
}

export function streamSample(
  request: Partial<SampleRequest> & Sequel,
  signal: AbortSignal,
  rescueId?: string,
): AsyncGenerator<SampleEvent> {
  return stream<SampleEvent>("sample", request, signal, rescueId);
}

export function streamGraph(request: Partial<GraphRequest>, signal: AbortSignal): AsyncGenerator<GraphEvent> {
  return stream<GraphEvent>("graph", request, signal);
}

export function streamAnswers(
  request: AnswersRequest & Allowance & Sequel,
  signal: AbortSignal,
  rescueId?: string,
): AsyncGenerator<AnswersEvent> {
  return stream<AnswersEvent>("answers", request, signal, rescueId);
}

async function ask<Reply>(
  route: string,
  body: object | undefined,
  read: (reply: Response) => Promise<Reply>,
  signal?: AbortSignal,
): Promise<Reply | ErrorReply> {
  try {
    const reply = await (body ? post(route, body, { signal }) : fetch(`api/${route}`));
    return reply.ok ? await read(reply) : { error: await readProblem(reply) };
  } catch {
    const message = "The page lost contact with otherwords. Check that the program is still running.";
    return { error: { code: "network", message } };
  }
}

/** For a route with one reply, which is fetched by GET if there is no body. Never throws. */
export function call<Reply extends object>(
  route: string,
  body?: object,
  signal?: AbortSignal,
): Promise<Reply | ErrorReply> {
  return ask(route, body, (reply) => reply.json() as Promise<Reply>, signal);
}

/** As `call`, for a reply that is a file. */
export function callForFile(route: string, body: object): Promise<Blob | ErrorReply> {
  return ask(route, body, (reply) => reply.blob());
}

/** Has the program turn a file's bytes into text. */
export function textOfFile(bytes: ArrayBuffer, options: Record<string, string>): Promise<Blob | ErrorReply> {
  return callForFile(`file?${new URLSearchParams(options).toString()}`, bytes);
}

/** A failure shows in the job's own stream, which either has ended or is about to break. */
export async function stopJob(job: string): Promise<void> {
  await post("stop", { job }).catch(() => undefined);
}
