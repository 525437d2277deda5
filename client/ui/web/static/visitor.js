// Who is using this browser, and what the browser remembers about them between visits.

/** @import {TableView} from "./types.js" */

/** Whether the page is on a television or the like, which only watches and has no buttons. */
export const isSharedScreen = location.pathname === "/watch";

/** The secret by which the laptop knows this browser's seat. */
export const token = findToken();

/** Returns the name that was last used to join, or "" if there is none. */
export function rememberedName() {
  return load("name") ?? "";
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

/** Takes the token from the address or from storage, or makes one up, and keeps it in both. */
function findToken() {
  const inAddress = /^#([0-9a-f]{32})$/.exec(location.hash)?.[1];
  const found = inAddress ?? load("token") ?? randomToken();
  save("token", found);
  // A camera's own browser forgets its storage, and hands only the address on to the real one.
  if (!isSharedScreen) history.replaceState(null, "", `#${found}`);
  return found;
}

/** Makes up 32 hex digits that nobody can guess. */
function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Picks the storage. A shared screen has its tab's own, apart from a player's in another tab. */
function storage() {
  return isSharedScreen ? sessionStorage : localStorage;
}

/**
 * Reads a stored value, which is null if there is none or storage is turned off.
 * @param {string} key
 */
function load(key) {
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
function save(key, value) {
  try {
    storage().setItem(key, value);
  } catch {
    // Storage can be turned off. The token in the address is then enough to keep the seat.
  }
}
