// A visitor's own page.

import { button, findAll } from "../lib/dom.js";
import { call, toastFailure } from "../lib/http.js";

function startAfresh() {
  localStorage.clear();
  sessionStorage.clear();
  location.assign("/");
}

for (const revoke of findAll("[data-revoke]")) {
  revoke.onclick = () =>
    call("DELETE", `/api/shares/${revoke.dataset.revoke}`).then(
      () => location.reload(),
      toastFailure,
    );
}
button("leave").onclick = () => {
  if (confirm("Sign out? Only your private link can bring your data back."))
    call("POST", "/api/you/leave").then(startAfresh, toastFailure);
};
button("erase").onclick = () => {
  if (confirm("Erase all your games, weights and runs? This cannot be undone."))
    call("DELETE", "/api/you").then(startAfresh, toastFailure);
};
