import { showWait, toast } from "./toast.js";

/**
 * Call the server. A refusal is thrown as an Error whose message is fit to show.
 * @param {string} method
 * @param {string} address
 * @param {object} [body] A Blob is sent as it is, and anything else as JSON.
 * @returns {Promise<any>}
 */
export async function call(method, address, body = {}) {
  const isFile = body instanceof Blob;
  const request = {
    method,
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: method === "GET" ? null : isFile ? body : JSON.stringify(body),
  };
  const response = await showWait(fetch(address, request)).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Wrap a task so that only one run is under way, and calls made meanwhile become one more run.
 * @param {() => Promise<void>} task
 * @returns {() => Promise<void>} Resolves when a run that began after the call has ended.
 */
export function oneAtATime(task) {
  /** @type {Promise<unknown>} */
  let current = Promise.resolve();
  /** @type {Promise<void> | null} */
  let next = null;
  return () => {
    next ??= current.then(() => {
      next = null;
      return task();
    });
    current = next.catch(() => {});
    return next;
  };
}

/** @param {unknown} error */
export function toastFailure(error) {
  toast(messageOf(error));
}
