// Follows a private link.

import { leaveFor, once } from "../lib/actions.js";
import { button, find, setText } from "../lib/dom.js";
import { call, messageOf, Unreachable } from "../lib/http.js";

/**
 * The key must not stay in the address, where Back would show it to this browser's next user. As
 * this entry's state it outlasts a reload, and no other visit to the page finds it.
 * @param {string | null} key Without one, a link is to be pasted.
 */
function hold(key) {
  history.replaceState(key, "", location.pathname);
  find("#pasted").hidden = !!key;
  find("#opened").hidden = !key;
  setText("#problem", "");
}

const takeKey = () => hold(location.hash.slice(1) || history.state);
addEventListener("hashchange", takeKey);
takeKey();

find("#pasted").onkeydown = ({ key }) => {
  if (key === "Enter") button("restore").click();
};
button("restore").onclick = once(
  async () => {
    const pasted = find("#pasted input", HTMLInputElement).value.split("#").at(-1);
    await call("POST", "/api/you/restore", { key: history.state ?? pasted });
    history.replaceState(null, "");
    await leaveFor("/");
  },
  (error) => {
    if (!(error instanceof Unreachable)) hold(null);
    setText("#problem", messageOf(error));
  },
);
