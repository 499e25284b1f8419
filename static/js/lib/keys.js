/**
 * Run an action for each of some keys, except while the user types or a dialog is open.
 * @param {Record<string, () => void>} actions
 */
export function bindKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    const isPress =
      event.key === " " &&
      event.target instanceof Element &&
      event.target.closest("button, summary, [role=button]");
    const action = isPress ? undefined : actions[event.key];
    if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}
