import nameRules from "../../../src/text/name_rules.json" with { type: "json" };
import type { components } from "./generated/schema";

type Schemas = components["schemas"];
export type ServerList = Schemas["ServerList"];
export type ServerEntry = Schemas["ServerEntry"];
export type ServerModel = Schemas["ServerModel"];
export type ServerFacts = Schemas["ServerFacts"];
export type ServerRequest = Required<Schemas["ServerRequest"]>;

const onNamedServer = new RegExp(`^(${nameRules.server}):(.*)`, "s");

/** The parts of `server:name` or `URL#name`. Null for a Hub id or a folder. */
export function serverAddress(id: string): { server: string; name: string } | null {
  const [, server, name = ""] = (id.includes("://") ? /^([^#]*)#?(.*)/s : onNamedServer).exec(id) ?? [];
  return server === undefined ? null : { server, name };
}

export function isOnServer(id: string): boolean {
  return serverAddress(id) !== null;
}

/** The user's permission for one large run. It is in no form, so no address or later run can carry it. */
export interface Allowance {
  max_requests?: number;
}
