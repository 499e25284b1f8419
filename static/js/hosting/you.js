// A visitor's own page.

import { button, findAll } from "../lib/dom.js";
import { call, messageOf } from "../lib/http.js";
import { toast } from "../lib/toast.js";

const fail = (/** @type {unknown} */ error) => toast(messageOf(error));

function startAfresh() {
  localStorage.clear();
  sessionStorage.clear();
  location.assign("/");
}

for (const revoke of findAll("[data-revoke]")) {
  revoke.onclick = () =>
    call("DELETE", `/api/shares/${revoke.dataset.revoke}`).then(() => location.reload(), fail);
}
button("leave").onclick = () => {
  if (confirm("Sign out? Only your private link can bring your data back."))
    call("POST", "/api/you/leave").then(startAfresh, fail);
};
button("erase").onclick = () => {
  if (confirm("Erase all your games, weights and runs? This cannot be undone."))
    call("DELETE", "/api/you").then(startAfresh, fail);
};
