// Painting a feature of one's own.

import { bareFrame, cellPicker } from "../boards/playable.js";
import { leaveFor, once } from "../lib/actions.js";
import { button, find, findAll } from "../lib/dom.js";
import { dialog, errorLine } from "../lib/widgets.js";

/** @param {import("./sets.js").Editor} editor */
export async function wirePainting({ draft, setName, sync }) {
  const box = dialog("paint");
  const error = errorLine(find(".error", HTMLElement, box));
  /** @type {Set<number>} */
  const cells = new Set();
  const paint = () => {
    const letters = Array.from({ length: view.art.cells }, (_, index) =>
      cells.has(index + 1) ? "x" : ".",
    );
    view.show(bareFrame(letters.join("")));
  };
  const view = await cellPicker(find("#paint-board"), (cell) => {
    if (!cells.delete(cell)) cells.add(cell);
    paint();
  });
  const typed = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (find(`#paint-${name}`)).value;

  button("add-feature").onclick = () => box.showModal();
  find("form", HTMLFormElement, box).onsubmit = once(async () => {
    error.clear();
    if (!cells.size) throw new Error("Paint at least one cell.");
    const features = { [typed("name")]: { cells: [...cells], piece: typed("piece") } };
    const values = { [typed("name")]: typed("weight") };
    await sync();
    const set = await (draft.stored.id
      ? draft.change({ features, weights: values })
      : draft.saveCopy(setName.forCopy(), setName.usual, { features, values }));
    if (!draft.stored.id) draft.unsaved.forget();
    await leaveFor(draft.addressOf(set.weights.name));
  }, error.show);
  for (const remove of findAll("[data-remove]")) {
    remove.onclick = once(async () => {
      if (!confirm("Remove this feature from the set?")) return;
      const set = await draft.change({ features: { [remove.dataset.remove ?? ""]: null } });
      await leaveFor(draft.addressOf(set.weights.name));
    });
  }
  paint();
}
