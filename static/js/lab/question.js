import { find, findAll, html } from "../lib/dom.js";
import { messageOf, oneAtATime } from "../lib/http.js";

/**
 * A view's form, kept in step with its address. The address is read from the query and the
 * fragment, and written to the fragment, which has room for a large tree.
 */
export class Question {
  form = find("#question", HTMLFormElement);
  /** Whatever else the address holds, such as the step. */
  extras = new URLSearchParams();
  #timer = 0;

  /** @param {(values: Record<string, string>) => Promise<void>} answer */
  constructor(answer) {
    for (const [name, value] of new URLSearchParams(`${location.search}&${location.hash.slice(1)}`))
      this.set(name, value);
    this.ask = oneAtATime(async () => {
      const [error, bench] = [find(".error", HTMLElement, this.form), find("#bench")];
      bench.ariaBusy = "true";
      this.#write();
      try {
        await answer(this.values());
        error.textContent = "";
      } catch (failure) {
        error.textContent = messageOf(failure);
      }
      bench.hidden = !!error.textContent;
      bench.ariaBusy = "false";
    });
    const askAfresh = () => {
      this.extras = new URLSearchParams();
      this.ask();
    };
    this.form.onsubmit = (event) => {
      event.preventDefault();
      askAfresh();
    };
    this.form.onchange = ({ target }) => {
      if (target instanceof HTMLSelectElement) askAfresh();
    };
    addEventListener("hashchange", () => location.reload());
  }

  /** @returns {Record<string, string>} */
  values() {
    return Object.fromEntries(
      [...new FormData(this.form)].map(([name, value]) => [name, `${value}`]),
    );
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    const field = this.form.elements.namedItem(name);
    if (
      field instanceof HTMLSelectElement &&
      ![...field.options].some((it) => it.value === value)
    ) {
      field.append(html("option", { value }, value.startsWith("{") ? "From the game" : value));
    }
    if (
      field instanceof HTMLInputElement &&
      field.type === "range" &&
      Number(value) > Number(field.max)
    )
      field.max = value;
    if (field && "value" in field) field.value = value;
    else this.extras.set(name, value);
    // Browsers limit how often a page may change its address.
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#write(), 200);
  }

  #write() {
    const filled = Object.entries(this.values()).filter(([, value]) => value);
    history.replaceState(
      null,
      "",
      `${location.pathname}#${new URLSearchParams([...filled, ...this.extras])}`,
    );
    const place = new URLSearchParams(
      filled.filter(([name]) => name === "position" || name === "moves"),
    );
    for (const link of findAll(".keeps-position")) Object.assign(link, { hash: `${place}` });
  }
}

/**
 * The message for a view of a game's position.
 * @param {Record<string, string>} values
 */
export function aboutPosition({ position, moves, ...settings }) {
  return { position, moves: moves.split(/[\s,;]+/).filter(Boolean), settings };
}
