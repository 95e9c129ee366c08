export interface Address {
  run: string | null;
  example: string | null;
  /** The fragment of a request link, without any run. */
  request: string | null;
}

export function readAddress(fragment: string): Address {
  const [, kind, name = ""] = /^#(run|example)\/([\w-]*)$/.exec(fragment) ?? [];
  if (kind) return { run: null, example: null, request: null, [kind]: name };
  const [, request = fragment, run = null] = /^(.*)&run=(\w+)$/s.exec(fragment) ?? [];
  return { run, example: null, request };
}
