import { serverAddress, type ServerEntry, type ServerList, type ServerRequest } from "../../api/servers";
import { withControlNames } from "../../api/control-names";
import { call } from "../../api/client";

/** What came of a change. */
export interface Outcome {
  error: string | null;
  warnings: string[];
}

/** The registered servers, as the program last listed them. */
export class ServerDirectory {
  entries = $state.raw<ServerEntry[]>([]);
  presets = $state.raw<ServerList["presets"]>([]);
  /** Every picker opens the one dialog, since a picker is inside a form and the dialog has its own. */
  showsDialog = $state(false);

  #requests = 0;

  async refresh(): Promise<void> {
    const request = ++this.#requests;
    const list = await call<ServerList>("servers");
    if (!("error" in list) && request === this.#requests) this.#take(list);
  }

  async change(verb: "add" | "probe" | "remove", request: Partial<ServerRequest>): Promise<Outcome> {
    const reply = await call<ServerList>(`servers/${verb}`, request);
    if ("error" in reply) return { error: reply.error.message, warnings: [] };
    this.#requests++;
    this.#take(reply);
    return { error: null, warnings: reply.warnings?.map(withControlNames) ?? [] };
  }

  /** Until a probe says otherwise, anything but plain http may. */
  mayCharge(model: string): boolean {
    const address = serverAddress(model);
    if (!address) return false;
    const entry = this.entries.find(({ name, url }) => name === address.server || address.server.startsWith(url));
    const facts = entry?.models.find(({ id }) => id === `${entry.name}:${address.name}`)?.server;
    return entry?.hosted ?? facts?.hosted ?? !(entry?.url ?? address.server).startsWith("http://");
  }

  #take({ servers, presets }: ServerList): void {
    this.entries = servers;
    this.presets = presets;
  }
}
