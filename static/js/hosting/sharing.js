// The buttons that share a thing, copy a link, or copy what was shared. Any page may have them.

import { button, find, findAll } from "../lib/dom.js";
import { call, toastFailure } from "../lib/http.js";
import { toast } from "../lib/toast.js";
import { dialog } from "../lib/widgets.js";

const box = dialog("share");

for (const share of findAll("[data-share]")) {
  share.onclick = () =>
    call("POST", "/api/shares", JSON.parse(share.dataset.share ?? "")).then(({ token, link }) => {
      const field = find("input", HTMLInputElement, box);
      field.value = link;
      button("stop-sharing").onclick = () => {
        box.close();
        call("DELETE", `/api/shares/${token}`).then(
          () => toast("The link no longer works."),
          toastFailure,
        );
      };
      box.showModal();
      field.focus();
    }, toastFailure);
}

for (const copy of findAll("[data-copy-from]")) {
  copy.onclick = () =>
    call("POST", `/api/shared/${copy.dataset.copyFrom}/copy`).then(
      ({ address }) => location.assign(address),
      toastFailure,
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
