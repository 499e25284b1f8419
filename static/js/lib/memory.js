/**
 * A value that this browser remembers.
 * @template T
 * @param {string} name
 * @param {T} initial
 */
export function remembered(name, initial) {
  const key = `plyglass.${name}`;
  return {
    /** @returns {T} */
    get: () => JSON.parse(localStorage.getItem(key) ?? JSON.stringify(initial)),
    /** @param {T} value */
    set: (value) => localStorage.setItem(key, JSON.stringify(value)),
    forget: () => localStorage.removeItem(key),
  };
}
