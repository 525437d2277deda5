// Who is using this browser, and what the browser remembers about them between visits.

/** @import {TableView} from "./types.js" */

/** Whether the page is on a television or the like, which only watches and has no buttons. */
export const isSharedScreen = ["/watch", "/watch/"].includes(location.pathname);

/** Returns the name that was last used to join, or "" if there is none. */
export function rememberedName() {
  return load("name") || "";
}

/**
 * Keeps a name for the next time that the welcome form is shown.
 * @param {string} name
 */
export function rememberName(name) {
  save("name", name);
}

/** Says whether to ask the laptop for a beginner's tips. */
export function wantsTips() {
  return !isSharedScreen && !load("played");
}

/**
 * Notes that this visitor needs no more tips, once a game no longer offers to turn them off.
 * @param {TableView} view
 */
export function rememberIfTipsAreOver(view) {
  const tipsAreOn = view.actions.some((action) => action.id === "tips");
  if (view.felt && !tipsAreOn) save("played", "yes");
}

/** Picks the storage. A shared screen has its tab's own, apart from a player's in another tab. */
function storage() {
  return isSharedScreen ? sessionStorage : localStorage;
}

/**
 * Reads a stored value, which is null if there is none or storage is turned off.
 * @param {string} key
 */
export function load(key) {
  try {
    return storage().getItem(key);
  } catch {
    return null;
  }
}

/**
 * Stores a value, if the browser allows that.
 * @param {string} key
 * @param {string} value
 */
export function save(key, value) {
  try {
    storage().setItem(key, value);
  } catch {
    // Storage can be turned off. The token in the address is then enough to keep the seat.
  }
}
