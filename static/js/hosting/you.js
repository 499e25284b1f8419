// A visitor's own page.

import { leaveFor, once } from "../lib/actions.js";
import { button, find, findAll, setText } from "../lib/dom.js";
import { call } from "../lib/http.js";

for (const revoke of findAll("[data-revoke]")) {
  revoke.onclick = once(async () => {
    await call("DELETE", `/api/shares/${revoke.dataset.revoke}`);
    // The row stays, or the next one would slide under the pointer.
    revoke.closest("li")?.classList.add("gone");
    revoke.replaceWith("No longer shared");
  });
}
button("replace-link").onclick = once(async () => {
  if (!confirm("Replace your link? The old one ends, and your other browsers are signed out."))
    return;
  const field = find("main .link input", HTMLInputElement);
  // If the answer is lost, the link that was shown may already have ended.
  field.value = "Reload the page to see your link.";
  setText("#replaced", "");
  field.value = (await call("POST", "/api/you/link")).link;
  setText("#replaced", "This is your new link. Save it in place of the old one.");
});
button("leave").onclick = once(async () => {
  if (confirm("Sign out? Only your private link can bring your data back."))
    await call("POST", "/api/you/leave").then(() => leaveFor("/"));
});
button("erase").onclick = once(async () => {
  if (confirm("Erase all your games, weights and runs? This cannot be undone."))
    await call("DELETE", "/api/you").then(() => leaveFor("/"));
});
