// The players of a round robin. The typed list is the one record, and each pick is a line of it.

import { find, findAll } from "../lib/dom.js";

export function wirePicks() {
  const list = find("[name=players]", HTMLTextAreaElement);
  const boxes = /** @type {HTMLInputElement[]} */ (findAll("[data-player]"));
  const lines = () => list.value.split("\n").flatMap((it) => it.trim() || []);
  const show = () => {
    const listed = lines();
    for (const box of boxes) box.checked = listed.includes(box.dataset.player ?? "");
    // A player that no pick stands for would otherwise play unseen.
    if (listed.length > boxes.filter((it) => it.checked).length)
      find("#typed-players", HTMLDetailsElement).open = true;
  };
  for (const box of boxes) {
    box.onchange = () => {
      const others = lines().filter((it) => it !== box.dataset.player);
      list.value = [...others, ...(box.checked ? [box.dataset.player] : [])].join("\n");
    };
  }
  for (const all of findAll("#pick-all")) {
    all.onclick = () => {
      for (const box of findAll("[data-player]:not(:checked)", all.parentNode ?? all)) box.click();
    };
  }
  list.oninput = show;
  show();
}
