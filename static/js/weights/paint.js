// Painting a feature of one's own.

import { bareFrame, cellPicker } from "../boards/picker.js";
import { button, find, findAll } from "../lib/dom.js";
import { call, messageOf } from "../lib/http.js";
import { dialog } from "../lib/widgets.js";

/**
 * @param {GameFacts} game
 * @param {import("./draft.js").Draft} draft
 */
export async function wirePainting(game, draft) {
  const box = dialog("paint");
  const own = `${draft.api}/sets/${draft.stored.id}`;
  /** @type {Set<number>} */
  const cells = new Set();
  const paint = () => {
    const letters = Array.from({ length: view.art.cells }, (_, index) =>
      cells.has(index + 1) ? "x" : ".",
    );
    view.show(bareFrame(letters.join("")));
  };
  const view = await cellPicker(find("#paint-board"), game, (cell) => {
    if (!cells.delete(cell)) cells.add(cell);
    paint();
  });
  const typed = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (find(`#paint-${name}`)).value;

  button("add-feature").onclick = () => box.showModal();
  find("form", HTMLFormElement, box).onsubmit = async (event) => {
    event.preventDefault();
    const features = { [typed("name")]: { cells: [...cells], piece: typed("piece") } };
    const values = { [typed("name")]: typed("weight") };
    try {
      if (!cells.size) throw new Error("Paint at least one cell.");
      const copy = {
        weights: { ...draft.checked(), name: "My weights" },
        origin: draft.stored.weights,
        may_rename: true,
      };
      /** @type {WeightSet} */
      const set = await (draft.stored.id
        ? call("PATCH", own, { features, weights: values })
        : call("POST", `${draft.api}/sets`, { ...copy, features, values }));
      if (!draft.stored.id) draft.unsaved.forget();
      location.assign(draft.addressOf(set.weights.name));
    } catch (error) {
      find(".error", HTMLElement, box).textContent = messageOf(error);
    }
  };
  for (const remove of findAll("[data-remove]")) {
    remove.onclick = async () => {
      if (!confirm("Remove this feature from the set?")) return;
      await call("PATCH", own, { features: { [remove.dataset.remove ?? ""]: null } });
      location.reload();
    };
  }
  paint();
}
