/** Copies of those fields of a document's request that `defaults` has, so never its leave for a large run. */
export function recorded<Fields extends object>(request: object, defaults: Fields): Fields {
  const given = Object.entries(request).filter(([name]) => Object.hasOwn(defaults, name));
  return { ...defaults, ...structuredClone(Object.fromEntries(given)) };
}
