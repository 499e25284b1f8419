// Follows a private link.

import { leaveFor, once } from "../lib/actions.js";
import { button, find, setText } from "../lib/dom.js";
import { call, messageOf } from "../lib/http.js";

const KEY = "plyglass.private-link";

/** The key must not stay in the address, where Back would show it to this browser's next user. */
function takeKey() {
  if (location.hash) sessionStorage.setItem(KEY, location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  find("#pasted").hidden = !!sessionStorage.getItem(KEY);
  find("#opened").hidden = !sessionStorage.getItem(KEY);
}
addEventListener("hashchange", takeKey);
takeKey();

button("restore").onclick = once(
  async () => {
    const pasted = find("#pasted input", HTMLInputElement).value.split("#").at(-1);
    await call("POST", "/api/you/restore", { key: sessionStorage.getItem(KEY) ?? pasted });
    sessionStorage.removeItem(KEY);
    await leaveFor("/");
  },
  (error) => setText("#problem", messageOf(error)),
);
