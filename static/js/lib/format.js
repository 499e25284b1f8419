/** @param {number} value */
export function count(value) {
  return value.toLocaleString("en-US");
}

/** @param {number} value */
export function compact(value) {
  return value.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 3 });
}

/** @param {number} value */
export function signed(value) {
  const digits = value.toLocaleString("en-US", {
    signDisplay: "exceptZero",
    useGrouping: false,
    maximumFractionDigits: 2,
  });
  return digits.replace("-", "−");
}

/** @param {number} share */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 0.9995) return `${(1000 * seconds).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
  return `${seconds.toFixed(1)} s`;
}

/** @param {number} seconds A moment, counted from 1970. */
export function timeAgo(seconds) {
  const minutes = Math.round((seconds - Date.now() / 1000) / 60);
  const words = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  if (minutes > -1) return "just now";
  if (minutes > -60) return words.format(minutes, "minute");
  if (minutes > -24 * 60) return words.format(Math.round(minutes / 60), "hour");
  return words.format(Math.round(minutes / 24 / 60), "day");
}

/** @param {number} plies */
export const pliesText = (plies) => `${plies} ${plies === 1 ? "ply" : "plies"}`;

/** @param {string} text */
export const capitalized = (text) => text[0].toUpperCase() + text.slice(1);
