// What this browser remembers about the page: the mute, and what the player has already seen.

/** Storage can be turned off, and this copy then lasts until a reload. */
const copy = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return copy.get(key) || localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  if (copy.get(key) === value) return;
  copy.set(key, value);
  try {
    localStorage.setItem(key, value);
  } catch {
    // The copy will do.
  }
}
