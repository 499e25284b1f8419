/**
 * A value that this browser remembers.
 * @template T
 * @param {string} name
 * @param {T} initial
 * @param {Storage} storage `sessionStorage` keeps it for this tab alone.
 */
export function remembered(name, initial, storage = localStorage) {
  const key = `plyglass.${name}`;
  return {
    /** @returns {T} */
    get: () => JSON.parse(storage.getItem(key) ?? JSON.stringify(initial)),
    /** @param {T} value */
    set: (value) => storage.setItem(key, JSON.stringify(value)),
    forget: () => storage.removeItem(key),
  };
}
