// What a page does when the user asks for something. Both kinds say so if they fail.

import { sleep, toastFailure } from "./http.js";

const DOUBLE_CLICK_MILLISECONDS = 400;

// Safari lacks it before 17.4.
AbortSignal.any ??= (signals) => {
  const all = new AbortController();
  for (const each of signals) {
    if (each.aborted) all.abort(each.reason);
    each.addEventListener("abort", () => all.abort(each.reason), { signal: all.signal });
  }
  return all.signal;
};

/**
 * A handler for something that must happen once, such as saving or starting a run. It does not
 * start again while it is under way, nor on the second half of a double click, and its button
 * looks busy meanwhile.
 * @param {(event?: Event) => unknown} task
 * @param {(error: unknown) => void} failed
 * @returns {(event?: Event) => Promise<void>}
 */
export function once(task, failed = toastFailure) {
  let isUnderWay = false;
  return async (event) => {
    event?.preventDefault();
    if (isUnderWay) return;
    isUnderWay = true;
    const control = event instanceof SubmitEvent ? event.submitter : event?.currentTarget;
    // A button that is really disabled would lose the keyboard's focus.
    if (control instanceof Element) control.ariaDisabled = "true";
    const pause = sleep(DOUBLE_CLICK_MILLISECONDS);
    try {
      await task(event);
    } catch (error) {
      failed(error);
    }
    await pause;
    isUnderWay = false;
    if (control instanceof Element) control.ariaDisabled = null;
  };
}

/**
 * A question of which only the newest matters. Asking again aborts the last request, so that its
 * answer is never shown beside newer input, and the server stops working on it.
 * @template {unknown[]} A
 * @param {(signal: AbortSignal, ...given: A) => unknown} task It passes `signal` to `call`.
 * @param {(error: unknown) => void} failed
 * @returns {(...given: A) => Promise<void>}
 */
export function latest(task, failed = toastFailure) {
  let last = new AbortController();
  return async (...given) => {
    last.abort();
    last = new AbortController();
    const { signal } = last;
    try {
      await task(signal, ...given);
    } catch (error) {
      if (!signal.aborted) failed(error);
    }
  };
}

/**
 * Go to another page. An action that waits for this stays under way until the page has gone.
 * @param {string} address
 * @returns {Promise<void>}
 */
export function leaveFor(address) {
  location.assign(address);
  // The user may stop the page from leaving, and then its buttons must work again.
  return sleep(10_000);
}
