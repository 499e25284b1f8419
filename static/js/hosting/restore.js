// Follows a private link.

import { button, find, setText } from "../lib/dom.js";
import { call, messageOf } from "../lib/http.js";

button("restore").onclick = () =>
  call("POST", "/api/you/restore", { key: location.hash.slice(1) }).then(
    () => location.replace("/"),
    (error) => setText(find("#problem"), messageOf(error)),
  );
