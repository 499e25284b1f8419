// When this browser becomes another visitor's, nothing of the last one stays in any of its tabs, or
// comes back through their history. It runs before the page is drawn, and before any other script.
{
  const KEY = "plyglass.visitor";
  const HAS_CHANGED = "plyglass.visitor-changed";
  /** An id, a query or a fragment tells what a visitor did, and may be the key to it. */
  const PERSONAL_ADDRESS = /[0-9a-f]{12}|[?#]/;
  /** Of those, the ones that open for anyone: a game between friends, and a shared link. */
  const OPEN_ADDRESS = /[0-9a-f]{24}|^\/shared\//;
  const { visitor } = document.documentElement.dataset;

  /** @returns {{visitor?: string, state?: unknown} | null} This page's entry in the history. */
  const entry = () => Reflect.get(History.prototype, "state", history);

  /** Each entry names its visitor. That goes around a page's own state, so no page can drop it. */
  const signEntries = () => {
    const replaceState = history.replaceState.bind(history);
    history.replaceState = (state, unused, url) => replaceState({ visitor, state }, unused, url);
    Object.defineProperty(history, "state", { get: () => entry()?.state ?? null });
  };

  /** @param {boolean} isNew An old entry has no name if it failed to load, and may be anyone's. */
  const claimEntry = (isNew) => {
    const [signer, opened] = [entry()?.visitor, `plyglass.opened.${location.pathname}`];
    if (signer === visitor) return;
    const isInDoubt =
      !isNew && sessionStorage.getItem(HAS_CHANGED) && !sessionStorage.getItem(opened);
    const isAnothers = signer
      ? PERSONAL_ADDRESS.test(location.href)
      : isInDoubt && OPEN_ADDRESS.test(location.pathname);
    if (isAnothers) return leave();
    history.replaceState(null, "");
    sessionStorage.setItem(opened, "true");
  };

  /** Chromium reports a reload of its error page as it would a link from a page to itself. */
  const isNewVisit = () => {
    const [arrival] = performance.getEntriesByType("navigation");
    const { navigationType, from } = window.navigation?.activation ?? {};
    const isOwnLink = document.referrer === location.href.split("#")[0];
    if (navigationType === "replace" && from && !isOwnLink) return false;
    return arrival instanceof PerformanceNavigationTiming && arrival.type === "navigate";
  };

  const leave = () => {
    document.documentElement.hidden = true;
    window.stop();
    location.replace("/");
  };

  if (visitor) {
    for (const storage of [localStorage, sessionStorage]) {
      if ((storage.getItem(KEY) ?? visitor) !== visitor) {
        storage.clear();
        storage.setItem(HAS_CHANGED, "true");
      }
      storage.setItem(KEY, visitor);
    }
    addEventListener("storage", ({ key, newValue }) => {
      if (key === KEY && newValue !== visitor) leave();
    });
    signEntries();
    // A change of the fragment makes a new entry without loading the page.
    addEventListener("popstate", () => claimEntry(true));
    claimEntry(isNewVisit());
  }
}
