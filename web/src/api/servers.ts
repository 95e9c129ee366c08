import type { components } from "./generated/schema";
import type { ErrorReply, Problem } from "./types";

type Schemas = components["schemas"];
export type ServerList = Schemas["ServerList"];
export type ServerEntry = Schemas["ServerEntry"];
export type ServerModel = Schemas["ServerModel"];
export type ServerFacts = Schemas["ServerFacts"];
export type ServerRequest = Required<Schemas["ServerRequest"]>;

/** Contacts none of them. Null if the list cannot be had. */
export async function listServers(): Promise<ServerList | null> {
  try {
    const reply = await fetch("api/servers");
    return reply.ok ? ((await reply.json()) as ServerList) : null;
  } catch {
    return null;
  }
}

/** Never throws. */
export async function changeServers(
  verb: "add" | "probe" | "remove",
  request: Partial<ServerRequest>,
): Promise<ServerList | ErrorReply> {
  try {
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch(`api/servers/${verb}`, { method: "POST", headers, body: JSON.stringify(request) });
    return (await reply.json()) as ServerList | ErrorReply;
  } catch {
    return { error: { code: "network", message: "That failed. Check that otherwords is still running." } };
  }
}

/** The parts of `server:name` or `URL#name`. Null for a Hub id or a folder. */
export function serverAddress(id: string): { server: string; name: string } | null {
  const [, server, name = ""] = (id.includes("://") ? /^([^#]*)#?(.*)/s : /^([\w-]{1,40}):(.*)/s).exec(id) ?? [];
  return server === undefined ? null : { server, name };
}

export function isOnServer(id: string): boolean {
  return serverAddress(id) !== null;
}

/** How many requests to a hosted service a refused run needs. Null for any other problem. */
export function neededRequests({ choices }: Problem): number | null {
  return choices?.field === "max_requests" ? Number(choices.options[0]?.value) : null;
}

/** The user's leave for one large run. It is in no form, so no address or later run can carry it. */
export interface Allowance {
  max_requests?: number;
}
