import { find } from "../lib/dom.js";

/**
 * Take moves from the page's field. One that is not taken comes back into it, to be mended.
 * @param {(move: string) => Promise<boolean>} play
 */
export function listenToTyping(play) {
  const input = find("#typed-move input", HTMLInputElement);
  find("#typed-move").onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    if (!(await play(text)) && !input.value) {
      input.value = text;
      input.select();
    }
  };
}
