import { loadArt, picture } from "./boards/art.js";
import { findAll } from "./lib/dom.js";
import { timeAgo } from "./lib/format.js";

for (const time of findAll("time")) time.textContent = timeAgo(Number(time.dataset.seconds));
for (const holder of findAll(".picture")) {
  holder.append(picture(await loadArt(holder.dataset.game ?? ""), holder.dataset.pieces ?? ""));
}
