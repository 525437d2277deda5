// The token: the secret by which the laptop knows this browser's seat. Each table gets its own.
//
// It is kept in storage and, once it has a seat, in the address after "#". A camera's own browser
// forgets its storage, and hands only the address on to the real browser. But an address may also
// be someone else's, so a token from there is used only after the visitor has said that it is theirs.

import { isSharedScreen, load, save } from "./visitor.js";

let table = "";
let token = "";

export function currentToken() {
  return token;
}

/** Returns the id of the table that the token is for, or "" before the laptop has first answered. */
export function currentTable() {
  return table;
}

/** @param {string} id */
export function useTable(id) {
  table = id;
  // A tab's history outlives a reload, even where storage doesn't, and no link carries it along.
  const inThisTab = history.state && history.state.table === id ? history.state.token : null;
  useToken(inThisTab || load(`token ${id}`) || randomToken());
}

/** Returns a token that may or may not be this visitor's, or null if there is none. */
export function tokenOnOffer() {
  const inAddress = /^#([0-9a-f]{32})$/.exec(location.hash);
  // An earlier version of the page kept one token for all tables, and took it from any address.
  const offered = inAddress ? inAddress[1] : load("token");
  return offered && offered !== token && !isSharedScreen ? offered : null;
}

/**
 * Uses the token that was on offer. The browser's own is kept, for `disownToken` to go back to.
 * @param {string} offered
 */
export function acceptOffer(offered) {
  save(`own token ${table}`, token);
  useToken(offered);
  declineOffer();
}

export function declineOffer() {
  save("token", "");
  history.replaceState(history.state, "", location.pathname);
}

/** Gives up the token, for the one that this browser had before or else a new one. */
export function disownToken() {
  const own = load(`own token ${table}`);
  save(`own token ${table}`, "");
  useToken(own || randomToken());
  history.replaceState(null, "", location.pathname);
}

/** Puts the token in the address, once it has a seat. */
export function keepTokenInAddress() {
  if (isSharedScreen || location.hash === `#${token}`) return;
  history.replaceState({ table, token }, "", `#${token}`);
}

/** @param {string} chosen */
function useToken(chosen) {
  token = chosen;
  save(`token ${table}`, token);
}

function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
