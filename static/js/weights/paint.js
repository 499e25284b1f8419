// Painting a feature of one's own, and seeing or changing its cells later.

import { bareFrame, cellPicker } from "../boards/playable.js";
import { once } from "../lib/actions.js";
import { button, find, findAll, findInputs, setText } from "../lib/dom.js";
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
  const field = (/** @type {string} */ name) => findInputs(`#paint-${name}`)[0];
  const usualTitle = find("#paint-title").textContent ?? "";
  /** The feature whose cells are shown. A new one has no name yet. */
  let repainted = "";

  const open = (name = "", title = usualTitle) => {
    if (name || repainted) {
      const old = name ? draft.stored.weights.features?.[name] : undefined;
      cells.clear();
      for (const cell of old?.cells ?? []) cells.add(cell);
      field("piece").value = old?.piece ?? "any";
      error.clear();
    }
    repainted = name;
    setText("#paint-title", title);
    for (const part of findAll("[data-when]", box))
      part.hidden = part.dataset.when !== (name ? "old" : "new");
    paint();
    box.showModal();
  };

  button("add-feature").onclick = () => open();
  for (const opener of findAll("[data-repaint]"))
    opener.onclick = () => open(opener.dataset.repaint, opener.dataset.title);
  find("form", HTMLFormElement, box).onsubmit = once(async () => {
    error.clear();
    if (!cells.size) throw new Error("Paint at least one cell.");
    const name = field("name").value;
    const painted = { cells: [...cells], piece: field("piece").value };
    const features = repainted ? { [repainted]: { instead: painted } } : { [name]: painted };
    const values = repainted ? {} : { [name]: field("weight").value };
    await setName.store();
    await sync();
    const set = await (draft.stored.id
      ? draft.change({ features, weights: values })
      : draft.saveCopy(setName.forCopy(), setName.usual, { features, values }));
    if (!draft.stored.id) draft.unsaved.forget();
    await draft.open(set);
  }, error.show);
  for (const remove of findAll("[data-remove]")) {
    remove.onclick = once(async () => {
      if (!confirm("Remove this feature from the set?")) return;
      await draft.change({ features: { [remove.dataset.remove ?? ""]: null } }).then(draft.open);
    });
  }
}
