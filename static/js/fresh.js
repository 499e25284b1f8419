// A page that comes back by Back is loaded again. What it showed may since have been changed or
// deleted, or belong to a visitor who has signed out.

import { findAll } from "./lib/dom.js";

addEventListener("pagehide", ({ persisted }) => {
  document.documentElement.hidden = persisted;
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// The browser would refill these behind the script's back, beside results for other input.
for (const field of findAll("input, select, textarea")) field.setAttribute("autocomplete", "off");
