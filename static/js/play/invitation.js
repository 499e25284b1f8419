// The link for a friend, and what the inviter may change until someone opens it.

import { once } from "../lib/actions.js";
import { button, find, findAll, setText } from "../lib/dom.js";
import { SEATS } from "../lib/game.js";
import { dialog, errorLine } from "../lib/widgets.js";

/** @param {import("./session.js").Session} session */
export function wireInvitation(session) {
  /** @param {Record<string, string>} query */
  const change = (query) =>
    session.command("change_invitation", { query: `${new URLSearchParams(query)}` });
  for (const [seat, choice] of findAll("#seats button").entries()) {
    choice.onclick = once(() => {
      const { seat: held, given_plies } = session.state?.friends ?? {};
      return seat !== held && change({ ...session.lineTo(given_plies ?? 0), seat: SEATS[seat] });
    }, session.fail);
  }

  const network = find("#network", HTMLSelectElement);
  network.onchange = () => {
    find(".invitation .link input", HTMLInputElement).value = network.value;
    for (const [index, code] of findAll(".invitation .code span").entries())
      code.hidden = index !== network.selectedIndex;
  };

  const box = dialog("start");
  const error = errorLine(find(".error", HTMLElement, box));
  button("open-start").onclick = () => {
    error.clear();
    box.showModal();
  };
  find("form", HTMLElement, box).onsubmit = once(async () => {
    await change({ position: find("input", HTMLInputElement, box).value });
    box.close();
  }, error.show);

  button("withdraw").onclick = once(() => session.command("withdraw_invitation"), session.fail);
  session.connection.on("withdrawn", () => location.replace("/"));
}

/** @param {Friends} friends */
export function drawInvitation({ seat, has_guest }) {
  find("main").classList.toggle("inviting", !has_guest);
  for (const part of findAll("[data-inviting]")) part.hidden = has_guest;
  const label = has_guest ? "Anyone with this link can watch" : "Send this link to your friend";
  setText("#link-label", label);
  for (const [index, choice] of findAll("#seats button").entries())
    choice.ariaPressed = `${index === seat}`;
}
