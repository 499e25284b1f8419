// The buttons that share a thing, copy a link, or copy what was shared. Any page may have them.

import { leaveFor, once } from "../lib/actions.js";
import { button, find, findAll } from "../lib/dom.js";
import { call } from "../lib/http.js";
import { toast } from "../lib/toast.js";
import { dialog } from "../lib/widgets.js";

const box = dialog("share");
let shownToken = "";

for (const share of findAll("[data-share]")) {
  share.onclick = once(async () => {
    const thing = JSON.parse(share.dataset.share ?? "");
    const { token, link } = await call("POST", "/api/shares", thing);
    const field = find("input", HTMLInputElement, box);
    [field.value, shownToken] = [link, token];
    box.showModal();
    field.focus();
  });
}

button("stop-sharing").onclick = once(async () => {
  await call("DELETE", `/api/shares/${shownToken}`);
  box.close();
  toast("The link no longer works.");
});

for (const copy of findAll("[data-copy-from]")) {
  copy.onclick = once(async () =>
    leaveFor((await call("POST", `/api/shared/${copy.dataset.copyFrom}/copy`)).address),
  );
}

for (const row of findAll(".link")) {
  const [field, copy] = [find("input", HTMLInputElement, row), find("button", HTMLElement, row)];
  field.onfocus = () => field.select();
  copy.onclick = () => {
    field.focus();
    // `navigator.clipboard` needs HTTPS, which a classroom's server seldom has.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
    setTimeout(() => (copy.textContent = "Copy"), 2000);
  };
}
