export interface Address {
  run: string | null;
  /** An earlier one of that run. */
  version?: number;
  example: string | null;
  /** The fragment of a request link, without any run. */
  request: string | null;
}

export function readAddress(fragment: string): Address {
  const [, id, version] = /^#run\/(\w+)@(\d{1,9})$/.exec(fragment) ?? [];
  if (id) return { run: id, version: Number(version), example: null, request: null };
  const [, kind, name = ""] = /^#(run|example)\/([\w-]*)$/.exec(fragment) ?? [];
  if (kind) return { run: null, example: null, request: null, [kind]: name };
  const [, request = fragment, run = null] = /^(.*)&run=(\w+)$/s.exec(fragment) ?? [];
  return { run, example: null, request };
}
