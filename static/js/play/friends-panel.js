// Two friends' names, who is there, and the way to their rematch.

import { button, find, setText } from "../lib/dom.js";
import { game } from "../lib/game.js";
import { drawInvitation, wireInvitation } from "./invitation.js";
import { drawOffers, wirePrompts } from "./prompts.js";

const SECONDS_BEFORE_COUNTDOWN = 290;

export class FriendsPanel {
  /** @type {{ends: (number | null)[], watchers: number} | null} When each absence may be claimed. */
  #presence = null;
  #name = find("#player-name", HTMLInputElement);
  #title = document.title;
  /** @type {Friends | undefined} */
  #drawn;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    wireInvitation(session);
    session.connection.on("presence", (/** @type {Presence} */ { seconds_left, watchers }) => {
      const ends = seconds_left.map((it) => (it === null ? it : performance.now() + 1000 * it));
      this.#presence = { ends, watchers };
      this.#drawPresence();
    });
    setInterval(() => this.#drawPresence(), 1000);
    wirePrompts(session);
    this.#name.onchange = () =>
      session.command("set_name", { name: this.#name.value }).catch(session.fail);
    find("#naming").onsubmit = (event) => {
      event.preventDefault();
      this.#name.blur();
    };
  }

  draw() {
    const { state, canMove, seat, isOver } = this.session;
    const [friends, before] = [state?.friends, this.#drawn];
    if (!friends) return;
    this.#drawn = friends;
    const isPlaying = seat >= 0 && !isOver;
    find("#naming").hidden = !isPlaying;
    // What is being typed, or could not be sent, stays.
    const name = friends.names[seat] ?? "";
    if (name !== (before?.names[before.seat ?? -1] ?? "")) this.#name.value = name;
    find("#no-help").hidden = friends.may_study;
    find("#with-help").hidden = !friends.has_help || isOver;
    document.title = `${canMove && friends.has_guest ? "Your move · " : ""}${this.#title}`;
    drawInvitation(friends);
    drawOffers(friends);
    this.#drawPresence();

    const next = find("#next-game", HTMLAnchorElement);
    next.hidden = !friends.rematch;
    next.href = `/play/${game.name}/${friends.rematch}`;
    setText(next, seat < 0 ? "Watch the rematch" : "Go to the rematch");
    // Only as it is agreed, so that Back still leads to this game.
    if (friends.rematch && before && !before.rematch && seat >= 0) location.assign(next.href);
  }

  #drawPresence() {
    const { state, connection, isOver, seat } = this.session;
    const friends = state?.friends;
    const presence = connection.isJoined ? this.#presence : null;
    if (!friends) return;
    for (const each of [0, 1]) {
      const mark = find(`#player-${each} .presence`);
      const isHere = presence?.ends[each] === null;
      const absent = friends.has_guest ? "away" : "invited";
      mark.classList.toggle("here", isHere);
      // Once both have names, nothing else says which is one's own.
      const present = each === seat && friends.names[seat] ? "you" : "here";
      setText(mark, presence ? (isHere ? present : absent) : "");
    }
    const others = (presence?.watchers ?? 0) - Number(seat < 0);
    const company = others > 0 ? `, with ${others} more` : "";
    const watching = others > 0 ? `${others} watching.` : "";
    setText("#watchers", seat < 0 ? `You are watching${company}.` : watching);

    const end = seat >= 0 && friends.has_guest && !isOver && presence?.ends[1 - seat];
    const left = end ? Math.ceil((end - performance.now()) / 1000) : Number.POSITIVE_INFINITY;
    // A reload is no news.
    find("#absence").hidden = left > SECONDS_BEFORE_COUNTDOWN;
    button("claim-win").hidden = button("claim-draw").hidden = left > 0;
    const clock = `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
    const outlook = left > 0 ? `You may end the game in ${clock}.` : "You may end the game.";
    setText("#absence p", end ? `Your friend has left. ${outlook}` : "");
  }
}
