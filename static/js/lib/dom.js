/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * Text is only ever added as text nodes, so nothing that a user typed can become markup.
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function fill(node, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null && value !== undefined)
      node.setAttribute(name, `${value}`);
  }
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * The element that the page's template is known to have.
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {new () => E} [kind]
 * @param {ParentNode} within
 * @returns {E}
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no ${selector}`);
  return /** @type {E} */ (found);
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
export function findAll(selector, within = document) {
  return [...within.querySelectorAll(selector)].filter((it) => it instanceof HTMLElement);
}

/** @param {Parameters<typeof findAll>} search */
export const findInputs = (...search) => /** @type {HTMLInputElement[]} */ (findAll(...search));

/** @param {string} id */
export function button(id) {
  return find(`#${id}`, HTMLButtonElement);
}

/**
 * Leaves unchanged text alone, so that a screen reader does not repeat it.
 * @param {Element | string} place An element, or its selector.
 * @param {string} text
 */
export function setText(place, text) {
  const node = typeof place === "string" ? find(place) : place;
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Like `setText`, for a sentence with moves in it.
 * @param {Element | string} place
 * @param {string} text
 */
export function setWords(place, text) {
  const node = typeof place === "string" ? find(place) : place;
  if (node.textContent !== text) node.replaceChildren(...withWholeMoves(text));
}

/** @param {string} text A browser would break a line inside `13-17`. */
export function withWholeMoves(text) {
  return text
    .split(/(\w+(?:-\w*\d)+)/)
    .map((it, at) => (at % 2 ? html("span", { class: "unbroken" }, it) : it))
    .filter(Boolean);
}

/** @type {(field: unknown, value: string) => boolean} Whether it is a menu without that value. */
export const lacksOption = (field, value) =>
  field instanceof HTMLSelectElement && ![...field.options].some((it) => it.value === value);

/** @returns {any} What the server put into the page for its script. */
export function pageData() {
  return JSON.parse(document.querySelector("#page-data")?.textContent ?? "{}");
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
