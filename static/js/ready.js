// A page is disabled until its script has run, since its buttons would do nothing before.

import { find } from "./lib/dom.js";

try {
  await import(find("#page-script", HTMLScriptElement).src);
} finally {
  document.body.removeAttribute("aria-disabled");
}
