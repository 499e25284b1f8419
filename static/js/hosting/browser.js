// When this browser becomes another visitor's, nothing of the last one stays in any of its tabs.
// It runs before the page's own script, which could otherwise show what the last one left.

const KEY = "plyglass.visitor";
const { visitor } = document.documentElement.dataset;

if (visitor) {
  for (const storage of [localStorage, sessionStorage]) {
    if ((storage.getItem(KEY) ?? visitor) !== visitor) storage.clear();
    storage.setItem(KEY, visitor);
  }
  addEventListener("storage", ({ key, newValue }) => {
    if (key === KEY && newValue !== visitor) location.replace("/");
  });
}
