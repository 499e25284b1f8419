// Runs before the page is drawn, so that a chosen theme never flashes the other one first.
{
  const root = document.documentElement;
  const KEY = "plyglass.theme";
  root.dataset.theme = localStorage.getItem(KEY) ?? "";

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("#theme"))) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    root.dataset.theme = next === system ? "" : next;
    localStorage.setItem(KEY, root.dataset.theme);
  });
}
